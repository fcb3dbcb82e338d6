import datetime
from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel

from accounts.players import current_player, ensure_player
from common.answers import answers
from common.refusals import Malformed
from games import archive, coach, play, reviews, rounds, rules
from games.schemas import BoardOut, DifficultyName, GuessIn, NewBoardIn, SoloMode
from games.solver.review import RoundReview
from games.stats import Stats, stats_of
from games.table import Table, archive_table, daily_table, unlimited_table

router = Router(tags=["games"])


@router.post("/boards", response=answers(BoardOut))
def open_board(request: HttpRequest, body: NewBoardIn) -> BoardOut:
    """Today's daily, a past one, or the open Unlimited round, or a new one."""
    if body.mode == "archive":
        daily = archive.code_of(_required(body.date))
        return BoardOut.of(archive.start(ensure_player(request), daily))
    player = ensure_player(request)
    if body.mode == "daily":
        return BoardOut.of(rounds.start_daily(player))
    return BoardOut.of(
        rounds.start_unlimited(player, rules.DIFFICULTIES[body.difficulty or "easy"])
    )


@router.get("/boards/{board_id}", response=answers(BoardOut))
def read_board(request: HttpRequest, board_id: UUID) -> BoardOut:
    return BoardOut.of(play.find_board(board_id, current_player(request)))


@router.post("/boards/{board_id}/guesses", response=answers(BoardOut))
def guess(request: HttpRequest, board_id: UUID, body: GuessIn) -> BoardOut:
    """Sending a stored guess again is harmless. A 409 carries the current `board`."""
    return BoardOut.of(play.submit_guess(board_id, current_player(request), body.turn, body.code))


@router.post("/boards/{board_id}/give-up", response=answers(BoardOut))
def give_up(request: HttpRequest, board_id: UUID) -> BoardOut:
    return BoardOut.of(play.give_up(board_id, current_player(request)))


@router.post("/boards/{board_id}/coach", response=answers(BoardOut))
def turn_coach_on(request: HttpRequest, board_id: UUID, turn: int | None = None) -> BoardOut:
    """Makes the round assisted. The board then carries `codes_left`."""
    return BoardOut.of(coach.turn_on(board_id, current_player(request), turn))


@router.post("/boards/{board_id}/hint", response=answers(coach.Hint, reviews.Pending))
def hint(request: HttpRequest, board_id: UUID) -> Status[BaseModel]:
    """Makes the round assisted, unless the answer is 202."""
    return _done_or_pending(coach.hint(board_id, current_player(request)))


@router.get("/boards/{board_id}/review", response=answers(RoundReview, reviews.Pending))
def review(request: HttpRequest, board_id: UUID) -> Status[BaseModel]:
    """202 while it is computed, and 409 during play."""
    player = current_player(request)
    return _done_or_pending(reviews.review_of(reviews.finished_board(board_id, player), player))


@router.get("/table", response=answers(Table))
def read_table(
    request: HttpRequest,
    mode: SoloMode,
    difficulty: DifficultyName = "easy",
    round: UUID | None = None,
    date: datetime.date | None = None,
) -> Table:
    """The caller's current round, if there is one, and the server's clock."""
    player = current_player(request)
    if mode == "archive":
        return archive_table(player, _required(date))
    if mode == "daily":
        return daily_table(player, round)
    return unlimited_table(player, rules.DIFFICULTIES[difficulty], round)


@router.get("/stats", response=answers(Stats))
def read_stats(request: HttpRequest) -> Stats:
    return stats_of(current_player(request))


def _done_or_pending(answer: BaseModel) -> Status[BaseModel]:
    return Status(202 if isinstance(answer, reviews.Pending) else 200, answer)


def _required(date: datetime.date | None) -> datetime.date:
    if date is None:
        raise Malformed("date: The archive needs a date, such as 2026-12-25.")
    return date
