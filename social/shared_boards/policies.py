from datetime import datetime

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.refusals import NotAllowed
from games.boards import policies
from games.boards.models import Board
from games.boards.modes import Mode
from social.rooms.models import Seat
from social.rooms.policies import RoomPolicy


@policies.register
class SharedBoardPolicy(RoomPolicy):
    mode, label = Mode.COOP, _("Shared board")

    def admits(self, board: Board, player: Player) -> bool:
        is_in_history = board.is_over and any(row.player_id == player.pk for row in board.rows)
        seats = Seat.objects.taken().filter(room__boards=board)
        return is_in_history or seats.filter(player=player).exists()

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        if not Seat.objects.filter(board=board, player=player, host=True).exists():
            raise NotAllowed(_("Only the host can give up a shared board."), "not_host")
