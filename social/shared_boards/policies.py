from datetime import datetime

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.refusals import Conflict, NotAllowed
from games.boards import policies
from games.boards.models import Board
from games.boards.modes import Mode
from social.rooms import presence
from social.rooms.models import Seat
from social.rooms.policies import RoomPolicy
from social.shared_boards import styles
from social.shared_boards.models import Style, Teamwork


@policies.register
class SharedBoardPolicy(RoomPolicy):
    mode, label = Mode.COOP, _("Shared board")

    def admits(self, board: Board, player: Player) -> bool:
        is_in_history = board.is_over and any(row.player_id == player.pk for row in board.rows)
        seats = Seat.objects.taken().filter(room__boards=board)
        return is_in_history or seats.filter(player=player).exists()

    def check_row(self, board: Board, player: Player, code: str) -> None:
        work = Teamwork.objects.filter(room__boards=board).exclude(style=Style.ANYONE).first()
        if work is None:
            return
        presence.note_activity(Seat.objects.filter(room=work.pk, player=player))
        seats = list(Seat.objects.filter(room=work.pk))
        own = next(seat for seat in seats if seat.player_id == player.pk)
        if work.style == Style.TURNS:
            if styles.whose_turn(work, seats) != own.pk:
                raise Conflict(_("It is not your turn."), "not_your_turn")
        elif styles.majority(seats) > 1 and not (
            code == work.proposal and styles.is_agreed(work, seats)
        ):
            raise Conflict(_("Most of you must back a row before it is checked."), "not_agreed")

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        if not Seat.objects.filter(board=board, player=player, host=True).exists():
            raise NotAllowed(_("Only the host can give up a shared board."), "not_host")
