"""Who is in a room just now."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from common.database.lookups import KeyAmong
from social.live.broadcasts import broadcast, room_group
from social.live.presence import is_recent, touch
from social.rooms.models import Seat, SeatQuerySet

IN_ROOM = timedelta(seconds=20)


def is_here(seen_at: datetime | None) -> bool:
    return is_recent(seen_at, IN_ROOM)


def seats_here() -> SeatQuerySet:
    return Seat.objects.filter(seen_at__gt=timezone.now() - IN_ROOM)


def see_in_rooms(seats: Collection[Seat]) -> None:
    if stale := [seat for seat in seats if not is_recent(seat.seen_at, IN_ROOM / 2)]:
        keep_in_rooms([seat.pk for seat in stale])
        for room_id in {seat.room_id for seat in stale if not is_here(seat.seen_at)}:
            broadcast(room_group(room_id))
        for seat in stale:
            seat.seen_at, seat.awaited = timezone.now(), False


def note_activity(seats: SeatQuerySet) -> None:
    seats.update(active_at=timezone.now())


def see_acting(seat: Seat) -> None:
    """Marks a player who has just guessed as present, even if they have no socket."""
    seat.seen_at, seat.awaited = timezone.now(), False
    seat.save(update_fields=["seen_at", "awaited"])


def keep_in_rooms(seat_ids: Collection[int]) -> None:
    touch(Seat.objects.taken().filter(KeyAmong(seat_ids)), awaited=False)


def lose_from_room(seat_id: int, room_id: object, was_cut_off: bool = False) -> None:
    """Marks a seat as away when its socket closes.

    Another open tab will mark it present again. A dropped connection is recorded as silence and not
    as leaving, since a race treats those differently.
    """
    now = timezone.now()
    seen_at = now - IN_ROOM if was_cut_off else None
    Seat.objects.filter(pk=seat_id).update(seen_at=seen_at, active_at=now)
    broadcast(room_group(room_id))
