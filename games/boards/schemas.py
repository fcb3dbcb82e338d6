import datetime
from typing import Any, Literal, Self, cast
from uuid import UUID

from pydantic import BaseModel, Field, StrictInt, StrictStr

from games.boards.levels import LevelOut, fields_of
from games.boards.models import Board

DifficultyName = Literal["easy", "medium", "hard"]


class GuessIn(BaseModel):
    turn: StrictInt = Field(ge=1)
    code: StrictStr = Field(examples=["1122"])


class RowOut(BaseModel):
    turn: int
    code: str
    exact: int
    misplaced: int


class BoardOut(LevelOut):
    """The only form in which a board leaves the server."""

    id: UUID
    mode: str
    status: Literal["playing", "won", "lost"]
    rows: list[RowOut]
    secret: str | None
    score: int | None
    points: int | None
    seconds: int
    assisted: bool
    codes_left: int | None = Field(description="Given while the coach is on.")
    date: datetime.date | None
    set_aside: bool = Field(description="It clashed in a merge, and can only be looked at.")

    @classmethod
    def of(cls, board: Board) -> Self:
        return cls(
            id=board.id,
            mode=board.mode,
            **fields_of(board.level),
            status=cast(Any, board.status),
            rows=[RowOut.model_validate(row, from_attributes=True) for row in board.rows],
            secret=board.secret if board.shows_secret else None,
            score=board.score if board.is_over else None,
            points=board.points if board.is_over else None,
            seconds=board.seconds,
            assisted=board.assisted,
            codes_left=board.codes_left if board.assisted else None,
            date=board.date,
            set_aside=board.set_aside,
        )


class ClueOut(BaseModel):
    exact: int
    misplaced: int


def clues_on(board: Board) -> list[ClueOut]:
    """Returns the clues without the guesses, which is all that other players may see."""
    return [ClueOut(exact=row.exact, misplaced=row.misplaced) for row in board.rows]
