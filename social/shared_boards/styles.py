"""Whose turn it is, and whether a row is agreed. Nothing here writes."""

from datetime import datetime

from django.utils import timezone

from social.rooms import presence
from social.rooms.models import Seat
from social.shared_boards.models import Style, Teamwork


def taking_part(teamwork: Teamwork, seats: list[Seat]) -> list[Seat]:
    """Over days, all who are seated. Otherwise those present, which outlasts a reload."""
    taken = [seat for seat in seats if seat.is_taken]
    if teamwork.room.is_over_days:
        return taken
    return [seat for seat in taken if presence.is_here(seat.last_here)]


def next_after(seat_id: int | None, teamwork: Teamwork, seats: list[Seat]) -> int | None:
    """Turns go in the order of joining. With nobody else taking part, the seat keeps its turn."""
    here = [seat.pk for seat in taking_part(teamwork, seats)]
    return next((pk for pk in here if pk > (seat_id or 0)), here[0] if here else seat_id)


def has_run_out(teamwork: Teamwork) -> bool:
    return teamwork.turn_ends_at is not None and teamwork.turn_ends_at <= timezone.now()


def whose_turn(teamwork: Teamwork, seats: list[Seat]) -> int | None:
    takes_part = any(seat.pk == teamwork.turn_id for seat in taking_part(teamwork, seats))
    if takes_part and not has_run_out(teamwork):
        return teamwork.turn_id
    return next_after(teamwork.turn_id, teamwork, seats)


def backing(teamwork: Teamwork, seats: list[Seat]) -> list[Seat]:
    here = {seat.pk: seat for seat in taking_part(teamwork, seats)}
    return [here[pk] for pk in teamwork.backers if pk in here]


def majority(teamwork: Teamwork, seats: list[Seat]) -> int:
    return len(taking_part(teamwork, seats)) // 2 + 1


def is_agreed(teamwork: Teamwork, seats: list[Seat]) -> bool:
    return len(backing(teamwork, seats)) >= majority(teamwork, seats)


def awaited(teamwork: Teamwork, seats: list[Seat], last_author: object) -> list[Seat]:
    """Over days, those whom the board is waiting for. `last_author` played its last row."""
    taken = taking_part(teamwork, seats)
    if teamwork.style == Style.TURNS:
        holder = whose_turn(teamwork, seats)
        return [seat for seat in taken if seat.pk == holder]
    if teamwork.proposal:
        return [seat for seat in taken if seat.pk not in teamwork.backers]
    if teamwork.style == Style.AGREED:
        return taken
    return [seat for seat in taken if seat.player_id != last_author] or taken


def due_at(teamwork: Teamwork, seats: list[Seat]) -> datetime | None:
    """Returns when an absence may next move the turn, or change who is a majority."""
    if teamwork.style == Style.TURNS:
        is_due = whose_turn(teamwork, seats) != teamwork.turn_id
    elif teamwork.proposal:
        is_due = is_agreed(teamwork, seats)
    else:
        return None
    going = (seat for seat in taking_part(teamwork, seats) if not presence.is_here(seat.seen_at))
    ends = [seat.last_here + presence.IN_ROOM for seat in going]
    return timezone.now() if is_due else min(ends, default=None)
