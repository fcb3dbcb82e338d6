"""Counts what players send each other, so that a report can be judged."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from uuid import UUID

from django.db.models import F, Max, Q, QuerySet, Sum

from accounts.models import Player, User
from games import days
from moderation.models import DAYS_KEPT, Contact
from social.rooms.models import Room, Seat
from social.rooms.socket_messages import PHRASES


def oldest_day() -> date:
    return days.today() - (DAYS_KEPT - 1) * days.DAY


def count_gesture(seat_id: int, kind: str, what: str) -> None:
    """Counts a reaction, phrase or pointer once for each other player who is seated."""
    seats = list(Seat.objects.taken().filter(room__seats=seat_id).select_related("room"))
    if own := next((seat for seat in seats if seat.pk == seat_id), None):
        others = [seat.player_id for seat in seats if seat is not own]
        _count(own.player_id, others, str(own.room), kind, what)


def count_approach(user: User, other: User, kind: str, room: Room | None = None) -> None:
    players = dict(Player.objects.filter(user__in=[user, other]).values_list("user", "pk"))
    if len(players) == 2:
        _count(players[user.pk], [players[other.pk]], str(room or ""), kind)


def shared_rooms(one: User, other: User) -> QuerySet[Room]:
    theirs = Room.objects.filter(seats__player__user=one).filter(seats__player__user=other)
    return theirs.filter(changed_at__gte=days.end_of(oldest_day() - days.DAY))


def keep_shared_rooms(one: User, other: User) -> None:
    """A closed room is soon deleted, and a report may wait longer than that."""
    if rooms := list(shared_rooms(one, other)):
        pair = {"sender": one.player, "receiver": other.player, "kind": Contact.Kind.ROOM}
        kept = [Contact(day=days.date_at(r.changed_at), room=str(r), **pair) for r in rooms]
        Contact.objects.bulk_create(kept, ignore_conflicts=True)


def hand_over(guest: Player, member: Player) -> None:
    theirs = Contact.objects.filter(Q(sender=guest) | Q(receiver=guest))
    theirs.filter(Q(sender=member) | Q(receiver=member)).delete()
    for contact in theirs.select_for_update():
        setattr(contact, "sender" if contact.sender_id == guest.pk else "receiver", member)
        key = ["sender_id", "receiver_id", "day", "room", "kind", "what"]
        twin = Contact.objects.filter(**{name: getattr(contact, name) for name in key})
        if twin.update(times=F("times") + contact.times):
            contact.delete()
        else:
            contact.save()


def forget_old() -> None:
    Contact.objects.filter(day__lt=oldest_day()).delete()


def _count(sender: UUID, receivers: list[UUID], room: str, kind: str, what: str = "") -> None:
    same = {"sender_id": sender, "day": days.today(), "room": room, "kind": kind, "what": what}
    # Missing rows are made at 0 first, so that one update can add to all of them without a race.
    new = [Contact(receiver_id=receiver, times=0, **same) for receiver in receivers]
    Contact.objects.bulk_create(new, ignore_conflicts=True)
    Contact.objects.filter(receiver__in=receivers, **same).update(times=F("times") + 1)


WORDS = {
    Contact.Kind.POINT.value: "pointing at a row",
    Contact.Kind.INVITATION.value: "invitation",
    Contact.Kind.REQUEST.value: "friend request",
    Contact.Kind.MATCH.value: "match",
    Contact.Kind.CHALLENGE.value: "challenge",
}


@dataclass
class Meeting:
    room: str
    """This is empty for what was sent outside any room."""
    day: date
    room_id: object = None
    sent: dict[str, Counter[str]] = field(default_factory=dict)

    @property
    def by_sender(self) -> list[tuple[str, list[tuple[str, int]]]]:
        return [(name, things.most_common()) for name, things in self.sent.items()]


def between(one: User, other: User) -> list[Meeting]:
    """Returns what two members sent each other, room by room, the latest first."""
    places = {
        str(room): Meeting(str(room), days.date_at(room.changed_at), room.pk)
        for room in shared_rooms(one, other)
    }
    kept = Contact.objects.filter(
        Q(sender__user=one, receiver__user=other) | Q(sender__user=other, receiver__user=one),
        day__gte=oldest_day(),
    )
    totals = kept.values_list("room", "sender__user__username", "kind", "what").annotate(
        total=Sum("times"), latest=Max("day")
    )
    for room, sender, kind, what, total, latest in totals.order_by("-total", "what"):
        place = places.setdefault(room, Meeting(room, latest))
        place.day = max(place.day, latest)
        if kind != Contact.Kind.ROOM:
            place.sent.setdefault(sender, Counter())[in_words(kind, what)] = total
    return sorted(places.values(), key=lambda place: (place.day, bool(place.sent)), reverse=True)


def in_words(kind: str, what: str) -> str:
    return f"“{PHRASES.get(what, what)}”" if kind == Contact.Kind.PHRASE else WORDS.get(kind, what)
