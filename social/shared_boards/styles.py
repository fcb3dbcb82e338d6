"""Whose turn it is, and whether a row is agreed. Nothing here writes."""

from datetime import datetime

from django.utils import timezone

from social.rooms import presence
from social.rooms.models import Seat
from social.shared_boards.models import Style, Teamwork


def present(seats: list[Seat]) -> list[Seat]:
    """A player still counts as present during a reload, or a moment without signal."""
    return [seat for seat in seats if seat.is_taken and presence.is_here(seat.last_here)]


def next_after(seat_id: int | None, seats: list[Seat]) -> int | None:
    """Turns go in the order of joining. With nobody else present, the seat keeps its turn."""
    here = [seat.pk for seat in present(seats)]
    return next((pk for pk in here if pk > (seat_id or 0)), here[0] if here else seat_id)


def whose_turn(teamwork: Teamwork, seats: list[Seat]) -> int | None:
    is_present = any(seat.pk == teamwork.turn_id for seat in present(seats))
    return teamwork.turn_id if is_present else next_after(teamwork.turn_id, seats)


def backing(teamwork: Teamwork, seats: list[Seat]) -> list[Seat]:
    here = {seat.pk: seat for seat in present(seats)}
    return [here[pk] for pk in teamwork.backers if pk in here]


def majority(seats: list[Seat]) -> int:
    return len(present(seats)) // 2 + 1


def is_agreed(teamwork: Teamwork, seats: list[Seat]) -> bool:
    return len(backing(teamwork, seats)) >= majority(seats)


def due_at(teamwork: Teamwork, seats: list[Seat]) -> datetime | None:
    """Returns when an absence may next move the turn, or change who is a majority."""
    if teamwork.style == Style.TURNS:
        is_due = whose_turn(teamwork, seats) != teamwork.turn_id
    elif teamwork.proposal:
        is_due = is_agreed(teamwork, seats)
    else:
        return None
    going = (seat for seat in present(seats) if not presence.is_here(seat.seen_at))
    ends = [seat.last_here + presence.IN_ROOM for seat in going]
    return timezone.now() if is_due else min(ends, default=None)
