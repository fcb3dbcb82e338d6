from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from common.batches import in_batches
from social.parties.models import Night
from social.parties.standings import standings_of


@holdings.register
class GameNights(holdings.Holding):
    stage = holdings.Stage.BOARDS  # After the rooms, whose locks keep new lines from being made.
    on_erasure = {
        "social.Line.player": Fate.ANONYMISED,
        "social.Night_hosts.player": Fate.DELETED,
    }

    def has_any(self, guest: Player) -> bool:
        return Night.objects.of(guest).exists()

    def merge(self, guest: Player, member: Player) -> None:
        """Two lines of one night stay two, or others would move up."""
        guest.lines.update(player=member)
        hosted = Night.hosts.through.objects.filter(player=guest)
        hosted.filter(night__hosts=member).delete()
        hosted.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        own = {*player.lines.values_list("night", flat=True)}
        own |= {*player.hosted_nights.values_list("pk", flat=True)}
        found = in_batches(Night.objects.filter(pk__in=own), "started_at")
        return {"game_nights": (_describe(night, player) for night in found)}


def _describe(night: Night, player: Player) -> dict[str, Any]:
    hosted = night.was_hosted_by(player.pk)
    shown = standings_of(night) if hosted or not night.standings_hidden else []
    seats = set(night.lines.filter(player=player).values_list("seat", flat=True))
    own = next((each for each in shown if each.seat in seats), None)
    return {
        "id": night.pk,
        "room": night.room,
        "started_at": night.started_at,
        "hosted": hosted,
        "standing": own and own.model_dump(exclude={"seat", "former"}),
    }
