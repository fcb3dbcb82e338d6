import datetime
from typing import Literal
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router
from pydantic import BaseModel, Field, StrictInt

from accounts.players import current_player, ensure_player
from common.api import responses
from common.errors import Malformed
from games.boards.levels import EasyByDefault, LevelIn
from games.boards.schemas import BoardOut
from games.daily import archive, dailies
from games.solo import retries, unlimited
from games.solo.page_state import Table, archive_table, daily_table, unlimited_table

SoloMode = Literal["daily", "unlimited", "archive"]


class NewBoardIn(LevelIn):
    mode: SoloMode
    date: datetime.date | None = Field(None, description="Needed for the archive.")


router = Router(tags=["games"])


@router.post("/boards", response=responses(BoardOut))
def open_board(request: HttpRequest, body: NewBoardIn) -> BoardOut:
    """Today's daily, a past one, or the open Unlimited round, or a new one."""
    if body.mode == "archive":
        daily = archive.code_of(_required(body.date))
        return BoardOut.of(archive.start(ensure_player(request), daily))
    player = ensure_player(request)
    if body.mode == "daily":
        return BoardOut.of(dailies.start_daily(player))
    return BoardOut.of(unlimited.start_unlimited(player, body.level()))


@router.get("/table", response=responses(Table))
def read_table(
    request: HttpRequest,
    mode: SoloMode,
    board: Query[EasyByDefault],
    round: UUID | None = None,
    date: datetime.date | None = None,
) -> Table:
    """The caller's current round, if there is one, and the server's clock."""
    player = current_player(request)
    if mode == "archive":
        return archive_table(player, _required(date))
    if mode == "daily":
        return daily_table(player, round)
    return unlimited_table(player, board.level(), round)


def _required(date: datetime.date | None) -> datetime.date:
    if date is None:
        raise Malformed("date: " + _("The archive needs a date, such as 2026-12-25."))
    return date


class RetryIn(BaseModel):
    turn: StrictInt = Field(description="The row to play again. Those before it are given.")


@router.post("/boards/{board_id}/retry", response=responses(BoardOut))
def try_again(request: HttpRequest, board_id: UUID, body: RetryIn) -> BoardOut:
    """An unranked round on another code. Asking again gives the same one, until it is over."""
    return BoardOut.of(retries.start(board_id, current_player(request), body.turn))


@router.get("/retries/{board_id}/table", response=responses(Table))
def read_retry_table(request: HttpRequest, board_id: UUID) -> Table:
    return retries.page_state(board_id, current_player(request))
