"""Help during a round, which makes that round assisted."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, Field

from accounts.models import Player
from common.errors import Conflict, NotAllowed, TooFast
from common.rate_limits import RateLimit
from common.throttles import cpu_budget
from games.boards import play
from games.boards.models import Board
from games.boards.modes import COACHED_MODES
from games.review import hints, search_limits
from games.review.nudges import Nudge, nudge_for
from games.review.reviews import Pending

HINTS = RateLimit(
    "hints", 60, timedelta(minutes=1), gettext_lazy("That is a lot of hints. Wait a minute.")
)


class Hint(BaseModel):
    code: str
    codes_left: int
    turn: int = Field(description="The guess that this hint is for.")


class BoardNudge(Nudge):
    turn: int = Field(description="The guess that this nudge is for.")


def turn_on(board_id: UUID, player: Player | None, turn: int | None = None) -> Board:
    """`turn` guards against a stale page, since help from the first row makes a round unranked."""

    def assist(board: Board, author: Player, now: datetime) -> None:
        _check_coachable(board)
        if turn not in (None, len(board.rows) + 1):
            raise Conflict(
                _("This board has moved on, so the coach is still off."), "board_moved_on"
            )
        if not board.assisted:
            board.assisted, board.assisted_from_start = True, not board.rows
            board.save(update_fields=["assisted", "assisted_from_start"])

    return play.change(board_id, player, assist)


def hint(board_id: UUID, player: Player | None) -> Hint | Pending:
    """A hint that does not come costs the round nothing."""
    board = play.find_board(board_id, player)
    _check_coachable(board)
    HINTS.spend(board.player_id)
    if (code := _hint_for(board)) is None:
        message = _("The coach is away or busy just now. Play on, or ask again soon.")
        return Pending(status="delayed", message=message)
    turn_on(board_id, player)
    return Hint(code=code, codes_left=board.codes_left, turn=len(board.rows) + 1)


def _hint_for(board: Board) -> str | None:
    """A player may wait for only one hint at a time, so that others still get theirs."""
    if search_limits.is_light(board.variant):
        return hints.hint_for(board.variant, board.clues)
    try:
        with cpu_budget(board.player_id, at_once=1):
            return hints.hint_for(board.variant, board.clues)
    except TooFast:
        return None


def nudge(board_id: UUID, player: Player | None) -> BoardNudge:
    """A nudge needs no search, so it never waits for the worker."""
    board = play.find_board(board_id, player)
    _check_coachable(board)
    HINTS.spend(board.player_id)
    with cpu_budget(board.player_id):
        found = nudge_for(board.variant, board.clues)
    turn_on(board_id, player)
    return BoardNudge(**dict(found), turn=len(board.rows) + 1)


def _check_coachable(board: Board) -> None:
    if board.mode not in COACHED_MODES:
        raise NotAllowed(
            _("Other people play this code too, so it has no coach. Try Unlimited or the Archive."),
            "no_coach",
        )
    search_limits.check_within_reach(board.variant)
    play.check_in_play(board)
