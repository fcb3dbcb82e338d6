"""A room as one of its players may see it: the only form in which it leaves the server."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, Field

from accounts.models import Player
from games.boards.difficulties import LevelOut, fields_of
from games.boards.models import Board, Guess, Status
from games.boards.schemas import BoardOut, ClueOut, clues_on
from games.bots import Bot
from social.rooms import names, presence, rooms
from social.rooms.admission import unknown_room
from social.rooms.kinds import KINDS, Fields
from social.rooms.models import Phase, Room, Seat, seats_in

Progress = Literal["waiting", "playing", "solved", "out_of_guesses", "timed_out", "gave_up"]
Viewer = tuple[UUID | None, UUID | None]  # A room and a player.
ROW = ["board_id", "turn", "code", "exact", "misplaced", "player_id", "created_at"]


class PlayerOut(BaseModel):
    seat: int
    name: str
    animal: str = Field(description="An emoji.")
    member: bool
    bot: int | None = Field(description="Its level, from 1 to 5. Its `seat` is 0.")
    you: bool
    host: bool
    online: bool
    left: bool
    progress: Progress
    wants_rematch: bool
    clues: list[ClueOut] = Field(description="On a game night, others' go only to the host.")


class RoomOut(LevelOut):
    id: UUID
    code: str
    kind: str
    status: str
    version: int
    now: datetime
    starts_at: datetime | None
    deadline: datetime | None
    due_at: datetime | None = Field(description="Ask again then: the clock will have changed it.")
    board: BoardOut | None
    players: list[PlayerOut]
    invited: list[str]
    declined: list[str] = Field(description="Who declined an invitation. For the host.")
    outcome: str | None
    reason: str | None


@cache
def schema() -> type[RoomOut]:
    """With every kind's own fields."""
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
        return self.room.rulebook.due_at(self.room) if is_open else None

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()

    @cached_property
    def shown(self) -> list[Seat]:
        return [seat for seat in self.seats if self.room.rulebook.shows(seat)]

    @cached_property
    def with_clues(self) -> list[PlayerOut]:
        bots = self.room.rulebook.bots(self.room)
        return [*map(_player, self.shown), *(_bot(bot, board) for bot, board in bots)]

    @cached_property
    def without_clues(self) -> list[PlayerOut]:
        return [player.model_copy(update={"clues": []}) for player in self.with_clues]

    def players_for(self, own: Seat) -> list[PlayerOut]:
        sees_clues = own.host or not self.room.rulebook.is_a_crowd
        others = self.with_clues if sees_clues else self.without_clues
        return [_player(own, you=True) if each.seat == own.pk else each for each in others]


def look(room_id: UUID, player: Player | None) -> RoomOut:
    if player and (seen := look_for_each([(room_id, player.pk)])):
        return seen[room_id, player.pk]
    raise unknown_room()


def look_for_each(viewers: Collection[Viewer]) -> dict[Viewer, RoomOut]:
    """Leaves out whoever has no seat, counts as being present and settles what is due."""
    states = read_rooms({room_id for room_id, _ in viewers if room_id})
    # First as things stood without them, or coming back too late would undo an absence.
    states = settled(states)
    presence.see_in_rooms(_seats_of(viewers, states).values())
    # Copies, since who is present changes the `due_at` that each state has kept.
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
    """For the answer to a player's own act, which may have been to leave."""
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
    """A busy room may never stand still by itself."""
    list(Room.objects.locked().filter(pk=room_id))
    return _read_if_still({room_id})


def _read_if_still(room_ids: set[UUID]) -> dict[UUID, RoomState]:
    """Versions are read first and again last, and a room that changed in between is left out."""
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
    return schema()(
        **dict(room.rulebook.describe(own, state.shown)),
        id=room.pk,
        code=room.code,
        kind=room.kind,
        **fields_of(room.level),
        status=room.status,
        version=room.version,
        now=timezone.now(),
        starts_at=room.starts_at,
        deadline=room.deadline,
        due_at=state.due_at,
        board=BoardOut.of(own.board) if own.board else None,
        players=state.players_for(own),
        invited=state.invited,
        declined=state.declined if own.host else [],
        outcome=own.outcome or None,
        reason=room.reason or None,
    )


def _player(seat: Seat, you: bool = False) -> PlayerOut:
    return PlayerOut(
        seat=seat.pk,
        name=seat.name,
        animal=names.animal_of(seat),
        member=seat.player.user is not None,
        bot=None,
        you=you,
        host=seat.host,
        online=presence.is_here(seat.seen_at),
        left=not seat.is_taken,
        progress=_progress(seat.board, seat.timed_out),
        wants_rematch=presence.offers_rematch(seat),
        clues=clues_on(seat.board) if seat.board else [],
    )


def _bot(bot: Bot, board: Board) -> PlayerOut:
    return PlayerOut(
        seat=0,
        name=str(bot.name),
        animal=bot.emoji,
        bot=bot.level,
        online=True,
        progress=_progress(board),
        clues=clues_on(board),
        **dict.fromkeys(["member", "you", "host", "left", "wants_rematch"], False),
    )


def _progress(board: Board | None, timed_out: bool = False) -> Progress:
    if board is None:
        return "waiting"
    if board.status != Status.LOST:
        return "solved" if board.is_over else "playing"
    if timed_out:
        return "timed_out"
    return "out_of_guesses" if len(board.rows) == board.variant.max_guesses else "gave_up"
