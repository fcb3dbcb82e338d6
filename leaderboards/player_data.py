"""What merging, downloading and erasing a player do with this app's data."""

from typing import Any

from accounts.models import Player, User
from accounts.player_data import Fate, PlayerData
from common.database.batches import in_batches
from leaderboards.models import Change, RatedRace, Rating
from leaderboards.tables import computing


class LeaderboardEntries(PlayerData):
    on_erasure = dict.fromkeys(
        ["leaderboards.Entry.user", "leaderboards.Change.user"], Fate.DELETED
    )

    def merge(self, guest: Player, member: Player) -> None:
        Change.objects.create(cause=Change.Cause.RECOUNT, user=member.user)

    def erase(self, player: Player) -> None:
        """Takes them off first, because just deleting their entries would move nobody up."""
        if player.user:
            User.objects.filter(pk=player.user.pk).update(on_leaderboards=False)
            computing.place_again(player.user)
            Change.objects.create(cause=Change.Cause.RECOUNT)


FIELDS = ["raced_at", "bot", "score", "before", "change", "voided"]


class Ratings(PlayerData):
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
