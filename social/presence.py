"""Who is online. It is kept in Postgres, so it holds across processes, and for polling too."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from social.models import Seat
from social.publishing import publish, room_group

IN_ROOM = timedelta(seconds=20)
ON_SITE = timedelta(seconds=50)


def is_recent(seen_at: datetime | None, within: timedelta) -> bool:
    return seen_at is not None and timezone.now() - seen_at < within


def see_in_room(seat: Seat) -> None:
    if not is_recent(seat.seen_at, IN_ROOM / 2):
        was_away = not is_recent(seat.seen_at, IN_ROOM)
        seat.seen_at = timezone.now()
        Seat.objects.taken().filter(pk=seat.pk).update(seen_at=seat.seen_at)
        if was_away:
            publish(room_group(seat.room_id))


def keep_in_rooms(seat_ids: Collection[int]) -> None:
    _touch(Seat.objects.taken().filter(pk__in=seat_ids))


def lose_from_room(seat_id: int, room_id: object) -> None:
    """If the player has another tab open, that tab hears of this and is seen again."""
    Seat.objects.filter(pk=seat_id).update(seen_at=None)
    publish(room_group(room_id))


def see_on_site(user_ids: Collection[int]) -> None:
    _touch(User.objects.filter(pk__in=user_ids).exclude(seen_at__gt=timezone.now() - ON_SITE / 4))


@transaction.atomic
def _touch(rows: QuerySet[Any]) -> None:
    # Waiting for a row while holding others could deadlock. The next heartbeat gets it.
    free = rows.select_for_update(no_key=True, skip_locked=True).values("pk")
    rows.filter(pk__in=free).update(seen_at=timezone.now())
