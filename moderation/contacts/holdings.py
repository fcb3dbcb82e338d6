from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from common.batches import in_batches
from moderation.contacts import service as contacts
from moderation.contacts.models import Contact


@holdings.register
class Contacts(holdings.Holding):
    stage = holdings.Stage.STANDINGS
    on_erasure = dict.fromkeys(
        ["moderation.Contact.sender", "moderation.Contact.receiver"], Fate.DELETED
    )

    def merge(self, guest: Player, member: Player) -> None:
        contacts.hand_over(guest, member)

    def export(self, player: Player) -> dict[str, Any]:
        # A shared room is noted only for a report, which the download must not give away.
        sent = Contact.objects.filter(sender=player.pk).exclude(kind=Contact.Kind.ROOM)
        fields = ["day", "room", "kind", "what", "times"]
        return {
            "sent_to_others": (
                {name: getattr(contact, name) for name in fields}
                for contact in in_batches(sent, "day")
            )
        }
