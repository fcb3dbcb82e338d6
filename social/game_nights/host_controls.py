"""What a game night's host can do."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Conflict
from social.game_nights import rounds
from social.game_nights.models import KIND, Party
from social.game_nights.schemas import PartyChangesIn
from social.rooms import rooms
from social.rooms.kinds import kind_of
from social.rooms.models import Phase, Room, Seat


def hosted(room_id: UUID, player: Player | None) -> Party:
    seat = rooms.find_seat(room_id, player)
    _check_kind(seat.room)
    if not seat.host:
        raise rooms.not_host()
    return seat.room.party


def next_round(room_id: UUID, player: Player | None, after: int | None = None) -> Seat:
    with _hosting(room_id, player) as (room, host):
        _check_round(room, after)
        if not (night := room.party.night):
            raise Conflict(_("This game night has not started."), "not_begun")
        if night.in_play:
            raise Conflict(_("This round is not over."), "not_finished")
        if room.status == Phase.FINISHED:
            raise Conflict(_("That was the last round."), "no_more_rounds")
        if not kind_of(room).places_taken(room):
            raise Conflict(_("Everybody has left."), "no_rival")
        rounds.begin_next(room, night)
    return host


def end_round(room_id: UUID, player: Player | None, number: int | None = None) -> Seat:
    """Ending one that has just ended by itself does no harm."""
    with _hosting(room_id, player) as (room, host):
        _check_round(room, number)
        rounds.end(room, timezone.now())
    return host


def finish_early(room_id: UUID, player: Player | None) -> Seat:
    """Ends the night between rounds. The rounds played so far decide it."""
    with _hosting(room_id, player) as (room, host):
        if room.party.latest is None:
            raise Conflict(_("This game night has not started."), "not_finished")
        if room.party.in_play:
            raise Conflict(_("This round is not over."), "not_finished")
        rounds.finish(room, timezone.now())
    return host


def change(room_id: UUID, player: Player | None, changes: PartyChangesIn) -> Seat:
    with _hosting(room_id, player) as (room, host):
        Party.objects.filter(room=room).update(**changes.model_dump(exclude_none=True))
        night = room.party.night
        if changes.standings_hidden is not None and night and night.was_hosted_by(host.player_id):
            night.standings_hidden = changes.standings_hidden
            night.save(update_fields=["standings_hidden"])
    return host


def readmit(room_id: UUID, player: Player | None, seat_id: int) -> Seat:
    """Undoes a removal, so that the player can join again."""
    with _hosting(room_id, player) as (room, host):
        removed = room.seats.filter(pk=seat_id, state=Seat.State.REMOVED)
        removed.update(state=Seat.State.LEFT, active_at=timezone.now())
        if night := room.party.current_night:
            night.lines.filter(seat=seat_id).update(removed=False)
    return host


def close(room_id: UUID, player: Player | None) -> Seat:
    with _hosting(room_id, player) as (room, host):
        rooms.close(room)
    return host


@contextmanager
def _hosting(room_id: UUID, player: Player | None) -> Iterator[tuple[Room, Seat]]:
    with rooms.changing(room_id) as room:
        host = rooms.find_host(room_id, player)
        _check_kind(room)
        if room.status == Phase.CLOSED:
            raise Conflict(kind_of(room).closed_message, "room_closed")
        yield room, host


def _check_kind(room: Room) -> None:
    if room.kind != KIND:
        raise Conflict(_("This room is not a game night."), "wrong_kind")


def _check_round(room: Room, number: int | None) -> None:
    """A request that was held up must not act on a later round."""
    if number is not None and number != (room.party.latest.number if room.party.latest else 0):
        raise Conflict(_("The game night has moved on to another round."), "moved_on")
