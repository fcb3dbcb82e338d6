from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts.players import current_player
from common.api import responses
from games.boards.schemas import BoardOut
from games.engine.solver.review import RoundReview, WhatIf
from games.review import coach, reviews, what_if

router = Router(tags=["games"])


@router.post("/boards/{board_id}/coach", response=responses(BoardOut))
def turn_coach_on(request: HttpRequest, board_id: UUID, turn: int | None = None) -> BoardOut:
    """Makes the round assisted. The board then carries `codes_left`."""
    return BoardOut.of(coach.turn_on(board_id, current_player(request), turn))


@router.post("/boards/{board_id}/nudge", response=responses(coach.BoardNudge))
def nudge(request: HttpRequest, board_id: UUID) -> coach.BoardNudge:
    """Where to look and what follows, short of the guess. Makes the round assisted."""
    return coach.nudge(board_id, current_player(request))


@router.post("/boards/{board_id}/hint", response=responses(coach.Hint, reviews.Pending))
def hint(request: HttpRequest, board_id: UUID) -> Status[BaseModel]:
    """Makes the round assisted, unless the answer is 202."""
    return _done_or_pending(coach.hint(board_id, current_player(request)))


@router.get("/boards/{board_id}/review", response=responses(RoundReview, reviews.Pending))
def review(request: HttpRequest, board_id: UUID) -> Status[BaseModel]:
    """202 while it is computed, and 409 during play."""
    player = current_player(request)
    return _done_or_pending(reviews.review_of(reviews.finished_board(board_id, player), player))


@router.get("/boards/{board_id}/what-if", response=responses(WhatIf, reviews.Pending))
def ask_what_if(request: HttpRequest, board_id: UUID, turn: int, code: str) -> Status[BaseModel]:
    """What `code` would have done as row `turn`. It is allowed only where the review is."""
    return _done_or_pending(what_if.judge(board_id, current_player(request), turn, code))


def _done_or_pending(answer: BaseModel) -> Status[BaseModel]:
    return Status(202 if isinstance(answer, reviews.Pending) else 200, answer)
