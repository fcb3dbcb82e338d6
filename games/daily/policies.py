from datetime import datetime

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.refusals import Conflict
from games import days
from games.boards import policies
from games.boards.models import Board
from games.boards.modes import Mode
from games.boards.policies import BoardPolicy


@policies.register
class ArchivePolicy(BoardPolicy):
    mode, label = Mode.ARCHIVE, _("Archive")

    def is_code_in_play(self, board: Board) -> bool:
        """A daily code can be played for ever."""
        return True

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        if board.started_at is None:
            raise Conflict(_("Make a guess before you give up a daily code."), "not_begun")


@policies.register
class DailyPolicy(ArchivePolicy):
    mode, label = Mode.DAILY, _("Daily")

    def deadline(self, board: Board) -> datetime | None:
        return days.deadline(board.date) if board.date and board.started_at else None

    def check_guess(self, board: Board, now: datetime) -> None:
        if board.started_at is None and board.date != days.date_at(now):
            raise Conflict(_("That day is over. A new daily code is ready."), "daily_over")
