from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts.players import current_player
from common.api import responses
from games.boards import play
from games.boards.schemas import BoardOut, GuessIn

router = Router(tags=["games"])


@router.get("/boards/{board_id}", response=responses(BoardOut))
def read_board(request: HttpRequest, board_id: UUID) -> BoardOut:
    return BoardOut.of(play.find_board(board_id, current_player(request)))


@router.post("/boards/{board_id}/guesses", response=responses(BoardOut))
def guess(request: HttpRequest, board_id: UUID, body: GuessIn) -> BoardOut:
    """Sending a stored guess again is harmless. A 409 carries the current `board`."""
    return BoardOut.of(play.submit_guess(board_id, current_player(request), body.turn, body.code))


@router.post("/boards/{board_id}/give-up", response=responses(BoardOut))
def give_up(request: HttpRequest, board_id: UUID) -> BoardOut:
    return BoardOut.of(play.give_up(board_id, current_player(request)))
