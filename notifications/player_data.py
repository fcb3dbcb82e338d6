from typing import Any

from accounts.models import Player
from accounts.player_data import Fate, PlayerData
from notifications import subscribers
from notifications.models import Subscriber


class Notifications(PlayerData):
    on_erasure = {"notifications.Subscriber.player": Fate.DELETED}

    def merge(self, guest: Player, member: Player) -> None:
        subscribers.merge(guest, member)

    def export(self, player: Player) -> dict[str, Any]:
        """A browser's address and keys are left out, because they are secrets."""
        if not (subscriber := Subscriber.objects.filter(player=player.pk).first()):
            return {}
        browsers = subscriber.subscriptions.order_by("pk")
        choices = {
            "switches": subscriber.switches,
            "reminder_hour": subscriber.reminder_hour,
            "time_zone": subscriber.time_zone,
            "language": subscriber.language,
            "email": subscriber.by_email,
            "last_emailed_on": subscriber.mailed_on,
            "browsers": list(browsers.values("device", "service", "created_at")),
        }
        return {"notifications": choices}
