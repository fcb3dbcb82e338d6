"""A room as one of its players may see it: the only form in which it leaves the server."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, Literal
from uuid import UUID

from django.db.models import F
from django.utils import timezone
from pydantic import BaseModel

from accounts.models import Player
from games.boards.models import Guess, Status
from games.boards.schemas import BoardOut, ClueOut, clues_on
from social.rooms import presence
from social.rooms import service as rooms
from social.rooms.admission import unknown_room
from social.rooms.kinds import KINDS, Fields
from social.rooms.models import Room, Seat

Progress = Literal["waiting", "playing", "solved", "out_of_guesses", "timed_out", "gave_up"]


class PlayerOut(BaseModel):
    seat: int
    name: str
    member: bool
    you: bool
    host: bool
    online: bool
    left: bool
    progress: Progress
    wants_rematch: bool
    clues: list[ClueOut]


class RoomOut(BaseModel):
    id: UUID
    code: str
    kind: str
    difficulty: str
    status: str
    version: int
    now: datetime
    starts_at: datetime | None
    deadline: datetime | None
    board: BoardOut | None
    players: list[PlayerOut]
    invited: list[str]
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
    invited: list[str]

    def seat_of(self, player_id: UUID | None) -> Seat | None:
        taken = (seat for seat in self.seats if seat.is_taken)
        return next((seat for seat in taken if seat.player_id == player_id), None)


def look(room_id: UUID, player: Player | None) -> RoomOut:
    if player and (seen := look_for_each(room_id, [player.pk])):
        return seen[player.pk]
    raise unknown_room()


def look_for_each(
    room_id: UUID | None, player_ids: Iterable[UUID | None]
) -> dict[UUID | None, RoomOut]:
    """Leaves out whoever has no seat, settles an overdue race and counts as being present."""
    if not (state := _read(room_id)):
        return {}
    seats = {pk: seat for pk in player_ids if (seat := state.seat_of(pk))}
    if seats and rooms.settle_if_overdue(state.room):
        return look_for_each(room_id, seats)
    for seat in seats.values():
        presence.see_in_room(seat)
    return {pk: _describe(state, seat) for pk, seat in seats.items()}


def snapshot(viewer: Seat) -> RoomOut:
    """For the answer to a player's own act, which may have been to leave."""
    state = _read(viewer.room_id)
    if state is None or viewer not in state.seats:
        raise unknown_room()
    return _describe(state, next(seat for seat in state.seats if seat == viewer))


def _read(room_id: UUID | None) -> RoomState | None:
    # The version is read first and again last, so a change in between is noticed.
    while seats := list(
        Seat.objects.filter(room=room_id).select_related("room", "player__user", "board")
    ):
        room = seats[0].room
        boards = [seat.board for seat in seats if seat.board]
        guesses: Iterable[Any] = Guess.objects.filter(board__in=boards).annotate(
            author=F("player__user__username")
        )
        for board in boards:
            board.rows = [guess for guess in guesses if guess.board_id == board.pk]
        unchanged = Room.objects.filter(pk=room.pk, version=room.version)
        if invited := list(unchanged.values_list("invitations__receiver__username", flat=True)):
            return RoomState(room, seats, [name for name in invited if name])
    return None


def _describe(state: RoomState, own: Seat) -> RoomOut:
    room = state.room
    shown = [seat for seat in state.seats if room.rulebook.shows(seat)]
    return schema()(
        **dict(room.rulebook.describe(own, shown)),
        id=room.pk,
        code=room.code,
        kind=room.kind,
        difficulty=room.difficulty,
        status=room.status,
        version=room.version,
        now=timezone.now(),
        starts_at=room.starts_at,
        deadline=room.deadline,
        board=BoardOut.of(own.board) if own.board else None,
        players=[_player(seat, you=seat == own) for seat in shown],
        invited=state.invited,
        outcome=own.outcome or None,
        reason=room.reason or None,
    )


def _player(seat: Seat, you: bool) -> PlayerOut:
    return PlayerOut(
        seat=seat.pk,
        name=seat.player.name,
        member=seat.player.user is not None,
        you=you,
        host=seat.host,
        online=presence.is_here(seat.seen_at),
        left=not seat.is_taken,
        progress=_progress(seat),
        wants_rematch=presence.offers_rematch(seat),
        clues=clues_on(seat.board) if seat.board else [],
    )


def _progress(seat: Seat) -> Progress:
    board = seat.board
    if board is None:
        return "waiting"
    if board.status != Status.LOST:
        return "solved" if board.is_over else "playing"
    if seat.timed_out:
        return "timed_out"
    return "out_of_guesses" if len(board.rows) == board.variant.max_guesses else "gave_up"
