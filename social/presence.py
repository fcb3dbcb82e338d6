"""Who is online. It is kept in Postgres, so it holds across processes, and for polling too."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import User
from social.models import Seat
from social.publishing import publish, room_group

IN_ROOM = timedelta(seconds=20)
ON_SITE = timedelta(seconds=50)


def is_recent(seen_at: datetime | None, within: timedelta) -> bool:
    return seen_at is not None and timezone.now() - seen_at < within


def see_in_room(seat: Seat) -> None:
    if not is_recent(seat.seen_at, IN_ROOM / 4):
        Seat.objects.taken().filter(pk=seat.pk).update(seen_at=timezone.now())
    if not is_recent(seat.seen_at, IN_ROOM):
        publish(room_group(seat.room_id))


def lose_from_room(seat_id: int, room_id: object) -> None:
    """If the player has another tab open, that tab hears of this and is seen again."""
    Seat.objects.filter(pk=seat_id).update(seen_at=None)
    publish(room_group(room_id))


def see_on_site(user: User) -> None:
    if not is_recent(user.seen_at, ON_SITE / 4):
        User.objects.filter(pk=user.pk).update(seen_at=timezone.now())
