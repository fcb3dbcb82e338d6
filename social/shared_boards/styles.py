"""Whose turn it is, and whether a row is agreed. Nothing here writes."""

from datetime import datetime

from django.utils import timezone

from social.rooms import presence
from social.rooms.models import Seat
from social.shared_boards.models import Style, Teamwork


def present(seats: list[Seat]) -> list[Seat]:
    """A reload, or a moment without signal, is no absence."""
    return [seat for seat in seats if seat.is_taken and presence.is_here(seat.last_here)]


def next_after(seat_id: int | None, seats: list[Seat]) -> int | None:
    """In the order of joining. It comes round to the same seat if nobody else is present."""
    here = [seat.pk for seat in present(seats)]
    return next((pk for pk in here if pk > (seat_id or 0)), here[0] if here else seat_id)


def whose_turn(work: Teamwork, seats: list[Seat]) -> int | None:
    is_present = any(seat.pk == work.turn_id for seat in present(seats))
    return work.turn_id if is_present else next_after(work.turn_id, seats)


def backing(work: Teamwork, seats: list[Seat]) -> list[Seat]:
    here = {seat.pk: seat for seat in present(seats)}
    return [here[pk] for pk in work.backers if pk in here]


def majority(seats: list[Seat]) -> int:
    return len(present(seats)) // 2 + 1


def is_agreed(work: Teamwork, seats: list[Seat]) -> bool:
    return len(backing(work, seats)) >= majority(seats)


def due_at(work: Teamwork, seats: list[Seat]) -> datetime | None:
    """When somebody's going may next move the turn, or leave a majority."""
    if work.style == Style.TURNS:
        is_due = whose_turn(work, seats) != work.turn_id
    elif work.proposal:
        is_due = is_agreed(work, seats)
    else:
        return None
    going = (seat for seat in present(seats) if not presence.is_here(seat.seen_at))
    ends = [seat.last_here + presence.IN_ROOM for seat in going]
    return timezone.now() if is_due else min(ends, default=None)
