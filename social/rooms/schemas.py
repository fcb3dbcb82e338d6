"""A room's JSON, and the base classes with which a kind of room adds to it."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from games.boards.levels import LevelOut
from games.boards.models import Board, Status
from games.boards.schemas import BoardOut, ClueOut, clues_on
from social.rooms import presence
from social.rooms.models import Seat

Progress = Literal["waiting", "playing", "solved", "out_of_guesses", "timed_out", "gave_up"]


class Options(BaseModel):
    """What a host may choose for a new room of a kind. Each has a default."""

    @property
    def is_over_days(self) -> bool:
        return False


class Fields(BaseModel):
    """What a kind adds to a room's JSON. Rooms of other kinds send the defaults."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    outcome: str | None = None
    reason: str | None = None


class PlayerOut(BaseModel):
    seat: int
    name: str
    animal: str = Field(description="An emoji.")
    member: bool = Field(description="False for a pupil too, who cannot be befriended or blocked.")
    bot: int | None = Field(description="Its level, from 1 to 5. Its `seat` is 0.")
    you: bool
    host: bool
    online: bool
    left: bool
    progress: Progress
    wants_rematch: bool
    clues: list[ClueOut] = Field(description="On a game night, others' go only to the host.")


class RoomOut(Fields, LevelOut):
    id: UUID
    code: str
    kind: str
    status: str
    pace: Literal["live", "days"]
    version: int
    now: datetime
    starts_at: datetime | None
    deadline: datetime | None
    due_at: datetime | None = Field(description="Ask again then: the clock will have changed it.")
    board: BoardOut | None
    players: list[PlayerOut]
    invited: list[str]
    declined: list[str] = Field(description="Who declined an invitation. For the host.")


def player_out(seat: Seat) -> PlayerOut:
    return PlayerOut(
        seat=seat.pk,
        name=seat.name,
        animal=seat.animal,
        member=seat.player.user is not None and not seat.player.user.is_pupil,
        bot=None,
        you=False,
        host=seat.host,
        online=presence.is_here(seat.seen_at),
        left=not seat.is_taken,
        progress=progress_of(seat.board, seat.timed_out),
        wants_rematch=False,
        clues=clues_on(seat.board) if seat.board else [],
    )


def progress_of(board: Board | None, timed_out: bool = False) -> Progress:
    if board is None:
        return "waiting"
    if board.status != Status.LOST:
        return "solved" if board.is_over else "playing"
    if timed_out:
        return "timed_out"
    return "out_of_guesses" if len(board.rows) == board.variant.max_guesses else "gave_up"
