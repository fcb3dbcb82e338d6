from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from common.batches import in_batches
from games.boards.models import Board


@holdings.register
class Sittings(holdings.Holding):
    stage = holdings.Stage.BOARDS  # After the rooms, whose locks keep new ones from being made.
    on_erasure = {"social.Sitting.player": Fate.ANONYMISED}

    def merge(self, guest: Player, member: Player) -> None:
        guest.sittings.filter(board__sittings__player=member).delete()
        guest.sittings.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        boards = in_batches(Board.objects.filter(sittings__player=player.pk), "created_at")
        return {
            "finished_together": (
                {"round": board.pk, "status": board.status, "finished_at": board.finished_at}
                for board in boards
            )
        }
