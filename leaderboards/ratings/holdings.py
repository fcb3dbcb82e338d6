from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from common.batches import in_batches
from leaderboards.ratings.models import RatedRace, Rating

FIELDS = ["raced_at", "bot", "score", "before", "change", "voided"]


@holdings.register
class Ratings(holdings.Holding):
    stage = holdings.Stage.STANDINGS
    on_erasure = {
        "leaderboards.Rating.user": Fate.DELETED,
        "leaderboards.RatedRace.user": Fate.DELETED,
        "leaderboards.RatedRace.rival": Fate.ANONYMISED,
    }

    def export(self, player: Player) -> dict[str, Any]:
        sides = in_batches(RatedRace.objects.filter(user__player=player.pk), "raced_at")
        return {
            "rating": Rating.objects.filter(user__player=player.pk)
            .values("value", "races")
            .first(),
            "rated_races": ({name: getattr(side, name) for name in FIELDS} for side in sides),
        }
