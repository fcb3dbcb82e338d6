"""A room as one of its players may see it: the only form in which it leaves the server."""

from datetime import datetime
from uuid import UUID

from django.utils import timezone
from pydantic import BaseModel, Field

from accounts.models import Player
from games.models import Board, Guess, Status
from games.schemas import BoardOut
from social import presence, races, rooms
from social.models import Kind, Room, Seat


class ClueOut(BaseModel):
    exact: int
    misplaced: int


class PlayerOut(BaseModel):
    seat: int
    name: str
    member: bool
    you: bool
    host: bool
    online: bool
    left: bool
    progress: str = Field(
        description="waiting, playing, solved, out_of_guesses, timed_out or gave_up"
    )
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
    authors: list[str] = Field(description="Who played each row of a shared board.")
    players: list[PlayerOut]
    invited: list[str]
    outcome: str | None
    reason: str | None
    record: races.HeadToHead | None = Field(description="The viewer's races against this rival.")


def look(room_id: UUID, player: Player | None) -> RoomOut:
    """Checks the seat, settles an overdue race and counts as being present."""
    seat = rooms.find_seat(room_id, player)
    rooms.settle_if_overdue(seat.room)
    presence.see_in_room(seat)
    return snapshot(seat)


def snapshot(viewer: Seat) -> RoomOut:
    # The room is read first and its version again last, so a change in between is noticed.
    while True:
        room = Room.objects.get(pk=viewer.room_id)
        seen = _describe(room, viewer.pk)
        if Room.objects.filter(pk=room.pk, version=room.version).exists():
            return seen


def _describe(room: Room, viewer_id: int) -> RoomOut:
    seats = room.seats.select_related("player__user", "board").prefetch_related("board__guesses")
    own = next(seat for seat in seats if seat.pk == viewer_id)
    is_race = room.kind == Kind.RACE
    shown = [seat for seat in seats if seat.state == Seat.State.SEATED or (is_race and seat.board)]
    rival = next((seat for seat in shown if is_race and seat != own), None)
    return RoomOut(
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
        authors=[] if is_race or own.board is None else _authors(own.board),
        players=[_player(seat, you=seat == own) for seat in shown],
        invited=list(room.invitations.values_list("receiver__username", flat=True)),
        outcome=own.outcome or None,
        reason=room.reason or None,
        record=races.head_to_head(own.player, rival.player) if rival else None,
    )


def _authors(board: Board) -> list[str]:
    guesses = Guess.objects.filter(board=board).values_list("player__user__username", flat=True)
    return [name or "a former member" for name in guesses]


def _player(seat: Seat, you: bool) -> PlayerOut:
    rows = seat.board.rows if seat.board else []
    return PlayerOut(
        seat=seat.pk,
        name=seat.player.name,
        member=seat.player.user is not None,
        you=you,
        host=seat.host,
        online=presence.is_recent(seat.seen_at, presence.IN_ROOM),
        left=seat.state != Seat.State.SEATED,
        progress=_progress(seat),
        wants_rematch=seat.wants_rematch,
        clues=[ClueOut(exact=row.exact, misplaced=row.misplaced) for row in rows],
    )


def _progress(seat: Seat) -> str:
    board = seat.board
    if board is None:
        return "waiting"
    if board.status != Status.LOST:
        return "solved" if board.is_over else "playing"
    if seat.timed_out:
        return "timed_out"
    return "out_of_guesses" if len(board.rows) == board.level.max_guesses else "gave_up"
