"""Passing a game night to another player when its host has been away for a while."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from social.rooms import presence, rooms
from social.rooms.models import Phase, Room, Seat

PATIENCE = timedelta(minutes=2)


def passes_at(room: Room, seats: Iterable[Seat]) -> datetime | None:
    """Returns when the night passes on, or None if it will not.

    It stays with a host who is here, who only runs the big screen, or who has nobody to pass it to.
    """
    if room.status == Phase.FINISHED:
        return None
    taken = [seat for seat in seats if seat.is_taken]
    host = next((seat for seat in taken if seat.host), None)
    if host and room.party.host_plays and not presence.is_here(host.seen_at) and _heir(taken):
        return host.last_here + PATIENCE
    return None


def pass_on_if_due(room: Room, now: datetime) -> None:
    seats = list(room.seats.taken())
    due = passes_at(room, seats)
    if due and due <= now and (heir := _heir(seats)):
        rooms.make_host(room, heir)


def _heir(seats: list[Seat]) -> Seat | None:
    return next((seat for seat in seats if presence.is_here(seat.seen_at)), None)
