from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import FORMER_PLAYER, Player
from common.batches import in_batches
from social.races.models import RaceRecord


@holdings.register
class RaceRecords(holdings.Holding):
    stage = holdings.Stage.BOARDS  # After the rooms, since leaving one can decide its race.
    on_erasure = {
        "social.RaceRecord.player": Fate.DELETED,
        "social.RaceRecord.rival": Fate.ANONYMISED,
        "social.BeatenBot.player": Fate.DELETED,
    }

    def merge(self, guest: Player, member: Player) -> None:
        RaceRecord.objects.filter(player__in=[guest, member], rival__in=[guest, member]).delete()
        RaceRecord.objects.filter(player=guest).update(player=member)
        RaceRecord.objects.filter(rival=guest).update(rival=member)
        guest.beaten_bots.filter(bot__in=member.beaten_bots.values("bot")).delete()
        guest.beaten_bots.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        records = in_batches(player.race_records.select_related("rival__user"), "decided_at")
        return {
            "beaten_bots": sorted(player.beaten_bots.values_list("bot", flat=True)),
            "races": (
                {
                    "rival": record.rival.name if record.rival else FORMER_PLAYER,
                    "outcome": record.outcome,
                    "decided_at": record.decided_at,
                }
                for record in records
            ),
        }
