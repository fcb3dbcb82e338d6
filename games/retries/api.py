from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field, StrictInt

from accounts.players import current_player
from common.answers import answers
from games.boards.schemas import BoardOut
from games.retries import service as retries
from games.solo.table import Table

router = Router(tags=["games"])


class RetryIn(BaseModel):
    turn: StrictInt = Field(description="The row to play again. Those before it are given.")


@router.post("/boards/{board_id}/retry", response=answers(BoardOut))
def try_again(request: HttpRequest, board_id: UUID, body: RetryIn) -> BoardOut:
    """An unranked round on another code. Asking again gives the same one, until it is over."""
    return BoardOut.of(retries.start(board_id, current_player(request), body.turn))


@router.get("/retries/{board_id}/table", response=answers(Table))
def read_retry_table(request: HttpRequest, board_id: UUID) -> Table:
    return retries.table(board_id, current_player(request))
