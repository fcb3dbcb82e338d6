from datetime import datetime

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.refusals import Conflict
from games.boards import policies
from games.boards.models import Board
from games.boards.modes import Mode
from social.rooms.policies import RoomPolicy


@policies.register
class RacePolicy(RoomPolicy):
    mode, label = Mode.RACE, _("Race")

    def is_code_in_play(self, board: Board) -> bool:
        return Board.objects.playing().filter(rooms__boards=board, secret=board.secret).exists()

    def deadline(self, board: Board) -> datetime | None:
        return board.rooms.values_list("deadline", flat=True).first()

    def check_guess(self, board: Board, now: datetime) -> None:
        if board.started_at and now < board.started_at:
            raise Conflict(_("The race has not begun."), "not_begun")

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        self.check_guess(board, now)
