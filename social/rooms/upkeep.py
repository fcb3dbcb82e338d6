"""Scheduled work on rooms: applying deadlines, closing idle rooms and deleting old ones."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.boards.models import Board
from social.rooms import rooms, snapshots
from social.rooms.kinds import kind_of
from social.rooms.models import Phase, Room

IDLE_UNTIL_CLOSED = timedelta(hours=6)
CLOSED_UNTIL_DELETED = timedelta(days=7)
# The rest wait for the next run, so that a backlog cannot keep the worker from other jobs.
SETTLED_IN_ONE_RUN = 500


def settle_overdue() -> None:
    """A room with a clock running may fall due before its deadline, as when a racer is away."""
    timed = Room.objects.exclude(deadline=None).values_list("pk", flat=True)
    snapshots.settled(snapshots.read_rooms(set(timed)))


def settle_over_days() -> None:
    due = Room.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for room_id in due.values_list("pk", flat=True)[:SETTLED_IN_ONE_RUN]:
        rooms.settle(room_id)


def clear_dead_rooms() -> None:
    now = timezone.now()
    long_ago = now - IDLE_UNTIL_CLOSED
    idle = Room.objects.live().filter(changed_at__lt=long_ago).exclude(seats__seen_at__gt=long_ago)
    for room_id in idle.values_list("pk", flat=True):
        with transaction.atomic():
            if idle.filter(pk=room_id).locked():
                with rooms.changing(room_id) as room:
                    kind_of(room).gone_quiet(room)
                    if not room.is_over_days:
                        rooms.close(room)

    old = Room.objects.filter(status=Phase.CLOSED, changed_at__lt=now - CLOSED_UNTIL_DELETED)
    with transaction.atomic():
        Room.objects.filter(pk__in=[room.pk for room in old.locked()]).delete()
    # A shared board stays for as long as it is in someone's history.
    Board.objects.filter(player=None, rooms=None).exclude(guesses__player__isnull=False).delete()
