import datetime
from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router

from accounts.players import current_player, ensure_player
from common.answers import answers
from common.refusals import Malformed
from games.boards.levels import EasyByDefault
from games.boards.schemas import BoardOut
from games.daily import archive
from games.daily import service as dailies
from games.solo import service as rounds
from games.solo.schemas import NewBoardIn, SoloMode
from games.solo.table import Table, archive_table, daily_table, unlimited_table

router = Router(tags=["games"])


@router.post("/boards", response=answers(BoardOut))
def open_board(request: HttpRequest, body: NewBoardIn) -> BoardOut:
    """Today's daily, a past one, or the open Unlimited round, or a new one."""
    if body.mode == "archive":
        daily = archive.code_of(_required(body.date))
        return BoardOut.of(archive.start(ensure_player(request), daily))
    player = ensure_player(request)
    if body.mode == "daily":
        return BoardOut.of(dailies.start_daily(player))
    return BoardOut.of(rounds.start_unlimited(player, body.level()))


@router.get("/table", response=answers(Table))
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
