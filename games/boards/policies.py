"""What differs between modes on the one path that every guess takes."""

from datetime import datetime
from typing import ClassVar

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.errors import Conflict
from common.text import Text
from games import days
from games.boards import modes
from games.boards.models import Board
from games.boards.modes import Mode


class BoardPolicy:
    """The rules of one mode. Only `check_*` may refuse: a later `Conflict` undoes no write."""

    mode: ClassVar[str]
    label: ClassVar[Text]

    def admits(self, board: Board, player: Player) -> bool:
        return board.player_id == player.pk

    def is_code_in_play(self, board: Board) -> bool:
        """Whether anyone can still play this board's code, so that others may see only clues."""
        return board.sealed or not board.is_over

    def lock_first(self, board: Board) -> None:
        pass

    def deadline(self, board: Board) -> datetime | None:
        """Returns the time at which an unfinished board is lost, if there is one."""
        return None

    def check_guess(self, board: Board, now: datetime) -> None:
        pass

    def check_row(self, board: Board, player: Player, code: str) -> None:
        """Refuses if this player may not play this code now."""

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        pass

    def changed(self, board: Board, now: datetime) -> None:
        """Called after the board has got a new row, or has ended."""


POLICIES: dict[str, BoardPolicy] = {}


def register(policy: type[BoardPolicy]) -> type[BoardPolicy]:
    POLICIES[policy.mode] = policy()
    modes.LABELS[policy.mode] = policy.label
    return policy


@register
class ArchivePolicy(BoardPolicy):
    mode, label = Mode.ARCHIVE, _("Archive")

    def is_code_in_play(self, board: Board) -> bool:
        """A daily code can be played for ever."""
        return True

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        if board.started_at is None:
            raise Conflict(_("Make a guess before you give up a daily code."), "not_begun")


@register
class DailyPolicy(ArchivePolicy):
    mode, label = Mode.DAILY, _("Daily")

    def deadline(self, board: Board) -> datetime | None:
        return days.deadline(board.date) if board.date and board.started_at else None

    def check_guess(self, board: Board, now: datetime) -> None:
        if board.started_at is None and board.date != days.date_at(now):
            raise Conflict(_("That day is over. A new daily code is ready."), "daily_over")


@register
class UnlimitedPolicy(BoardPolicy):
    mode, label = Mode.UNLIMITED, _("Unlimited")


@register
class RetryPolicy(BoardPolicy):
    mode, label = Mode.RETRY, _("Another try")
