from datetime import datetime

from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.refusals import Conflict
from games.boards import policies
from games.boards.models import Board
from social.parties.models import KIND, MODE, PartyEntry
from social.rooms.kinds import KINDS
from social.rooms.models import Seat
from social.rooms.policies import RoomPolicy


@policies.register
class PartyPolicy(RoomPolicy):
    mode, label = MODE, _("Game night")

    def admits(self, board: Board, player: Player) -> bool:
        """A host may look at anybody's board once its round has ended."""
        if board.player_id == player.pk:
            return True
        hosted = PartyEntry.objects.filter(board=board, round__night__hosts=player)
        return board.is_over and not board.sealed and hosted.exists()

    def deadline(self, board: Board) -> datetime | None:
        return board.rooms.values_list("deadline", flat=True).first()

    def check_guess(self, board: Board, now: datetime) -> None:
        if board.started_at and now < board.started_at:
            raise Conflict(_("The round has not begun."), "not_begun")
        if not Seat.objects.taken().filter(room__boards=board, board=board).exists():
            raise Conflict(KINDS[KIND].was_removed, "removed")

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        self.check_guess(board, now)
