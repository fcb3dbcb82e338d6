"""What passed between two members, room by room."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Max, Q, Sum

from accounts.models import User
from games import days
from moderation.contacts import service as contacts
from moderation.contacts.models import Contact
from social.rooms.sockets.messages import PHRASES

WORDS = {
    Contact.Kind.POINT.value: "pointing at a row",
    Contact.Kind.INVITATION.value: "invitation",
    Contact.Kind.REQUEST.value: "friend request",
}


@dataclass
class Place:
    room: str
    """Empty for what was sent outside any room."""
    day: date
    room_id: object = None
    sent: dict[str, Counter[str]] = field(default_factory=dict)

    @property
    def by_sender(self) -> list[tuple[str, list[tuple[str, int]]]]:
        return [(name, things.most_common()) for name, things in self.sent.items()]


def between(one: User, other: User) -> list[Place]:
    """The latest first."""
    places = {
        str(room): Place(str(room), days.date_at(room.changed_at), room.pk)
        for room in contacts.shared_rooms(one, other)
    }
    kept = Contact.objects.filter(
        Q(sender__user=one, receiver__user=other) | Q(sender__user=other, receiver__user=one),
        day__gte=contacts.oldest_day(),
    )
    totals = kept.values_list("room", "sender__user__username", "kind", "what").annotate(
        total=Sum("times"), latest=Max("day")
    )
    for room, sender, kind, what, total, latest in totals.order_by("-total", "what"):
        place = places.setdefault(room, Place(room, latest))
        place.day = max(place.day, latest)
        if kind != Contact.Kind.ROOM:
            place.sent.setdefault(sender, Counter())[in_words(kind, what)] = total
    return sorted(places.values(), key=lambda place: (place.day, bool(place.sent)), reverse=True)


def in_words(kind: str, what: str) -> str:
    return f"“{PHRASES.get(what, what)}”" if kind == Contact.Kind.PHRASE else WORDS.get(kind, what)
