"""Builds snapshots: a room as one player may see it. A room leaves the server only as one."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, cached_property
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.boards.levels import fields_of
from games.boards.models import Board, Guess
from games.boards.schemas import BoardOut
from social.rooms import presence, rooms
from social.rooms.admission import unknown_room
from social.rooms.kinds import KINDS, kind_of
from social.rooms.models import Phase, Room, Seat, seats_in
from social.rooms.schemas import Fields, PlayerOut, RoomOut

Viewer = tuple[UUID | None, UUID | None]  # A room and a player.
ROW = ["board_id", "turn", "code", "exact", "misplaced", "player_id", "created_at"]


@cache
def schema() -> type[RoomOut]:
    """Returns `RoomOut` with the fields of every kind of room added."""
    added = dict.fromkeys(kind.fields for kind in KINDS.values() if kind.fields is not Fields)
    return type("RoomOut", (*added, RoomOut), {})


@dataclass
class RoomState:
    """All that a room holds at one version, read once for however many viewers."""

    room: Room
    seats: list[Seat]
    invited: list[str] = field(default_factory=list)
    declined: list[str] = field(default_factory=list)

    def seat_of(self, player_id: UUID | None) -> Seat | None:
        taken = (seat for seat in self.seats if seat.is_taken)
        return next((seat for seat in taken if seat.player_id == player_id), None)

    @cached_property
    def due_at(self) -> datetime | None:
        is_open = self.room.status != Phase.CLOSED
        return kind_of(self.room).due_at(self.room) if is_open else None

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()

    @cached_property
    def players(self) -> list[PlayerOut]:
        return kind_of(self.room).players(self.room)

    @cached_property
    def players_without_clues(self) -> list[PlayerOut]:
        return [player.model_copy(update={"clues": []}) for player in self.players]

    def players_for(self, own: Seat) -> list[PlayerOut]:
        sees_clues = own.host or not kind_of(self.room).only_host_sees_clues
        others = self.players if sees_clues else self.players_without_clues
        return [
            whole.model_copy(update={"you": True}) if whole.seat == own.pk else other
            for whole, other in zip(self.players, others, strict=True)
        ]


def visit(room_id: UUID, player: Player | None) -> RoomOut:
    if player and (seen := visit_for_each([(room_id, player.pk)])):
        return seen[room_id, player.pk]
    raise unknown_room()


def visit_for_each(viewers: Collection[Viewer]) -> dict[Viewer, RoomOut]:
    """Settles what is due, marks the viewers as present, and returns their snapshots."""
    states = read_rooms({room_id for room_id, _ in viewers if room_id})
    # Rooms are settled before anyone is marked present, or a late return would undo an absence.
    states = settled(states)
    presence.see_in_rooms(_seats_of(viewers, states).values())
    # The states are copied, because presence changes the `due_at` that each has cached.
    states = settled({room_id: replace(state) for room_id, state in states.items()})
    seats = _seats_of(viewers, states)
    return {viewer: _describe(states[seat.room_id], seat) for viewer, seat in seats.items()}


def settled(states: dict[UUID, RoomState]) -> dict[UUID, RoomState]:
    due = {room_id for room_id, state in states.items() if state.is_due}
    for room_id in due:
        rooms.settle(room_id)
    return states | read_rooms(due) if due else states


def _seats_of(viewers: Collection[Viewer], states: dict[UUID, RoomState]) -> dict[Viewer, Seat]:
    return {
        (room_id, player_id): seat
        for room_id, player_id in viewers
        if room_id in states and (seat := states[room_id].seat_of(player_id))
    }


def snapshot(viewer: Seat) -> RoomOut:
    """Returns the snapshot that answers a player's own action, even if that was to leave."""
    state = read_rooms({viewer.room_id}).get(viewer.room_id)
    if state is None or viewer not in state.seats:
        raise unknown_room()
    return _describe(state, next(seat for seat in state.seats if seat == viewer))


def read_rooms(room_ids: set[UUID]) -> dict[UUID, RoomState]:
    states = _read_if_still(room_ids)
    for room_id in room_ids - states.keys():
        states |= _read_if_still({room_id}) or _read_locked(room_id)
    return states


@transaction.atomic
def _read_locked(room_id: UUID) -> dict[UUID, RoomState]:
    """Reads under the room's lock, for a room that changes too often to read without it."""
    list(Room.objects.locked().filter(pk=room_id))
    return _read_if_still({room_id})


def _read_if_still(room_ids: set[UUID]) -> dict[UUID, RoomState]:
    """Reads without a lock, and leaves out any room whose version changed meanwhile."""
    if not (found := Room.objects.in_bulk(room_ids)):
        return {}
    for room, seats in seats_in(found.values()).items():
        room.everyone = seats
    _load_rows([seat.board for room in found.values() for seat in room.everyone if seat.board])
    for kind in {room.kind for room in found.values()}:
        KINDS[kind].prepare([room for room in found.values() if room.kind == kind])
    states: dict[UUID, RoomState] = {}
    again = Room.objects.filter(pk__in=found)
    columns = ["pk", "version", "invitations__receiver__username", "invitations__declined"]
    for pk, version, name, declined in again.values_list(*columns):
        if version == found[pk].version:
            state = states.setdefault(pk, RoomState(found[pk], found[pk].everyone))
            if name:
                (state.declined if declined else state.invited).append(name)
    return states


def _load_rows(boards: list[Board]) -> None:
    rows: dict[UUID, list[Any]] = defaultdict(list)
    guesses = Guess.objects.filter(board__in={board.pk for board in boards})
    for row in guesses.values_list(*ROW, named=True):
        rows[row.board_id].append(row)
    for board in boards:
        board.rows = rows[board.pk]


def _describe(state: RoomState, own: Seat) -> RoomOut:
    room = state.room
    fields = dict(kind_of(room).describe(own))
    if room.closed_by_moderator:
        fields["reason"] = "moderator"
    return schema()(
        **fields,
        id=room.pk,
        code=room.code,
        kind=room.kind,
        **fields_of(room.level),
        status=room.status,
        pace="days" if room.is_over_days else "live",
        version=room.version,
        now=timezone.now(),
        starts_at=room.starts_at,
        deadline=room.deadline,
        due_at=state.due_at,
        board=BoardOut.of(own.board) if own.board else None,
        players=state.players_for(own),
        invited=state.invited,
        declined=state.declined if own.host else [],
    )
