import datetime
from typing import Literal, Self
from uuid import UUID

from pydantic import BaseModel, Field, StrictInt, StrictStr

from games.models import Board

DifficultyName = Literal["easy", "medium", "hard"]
SoloMode = Literal["daily", "unlimited"]


class NewBoardIn(BaseModel):
    mode: SoloMode
    difficulty: DifficultyName | None = Field(None, description="Easy unless given.")


class GuessIn(BaseModel):
    turn: StrictInt = Field(ge=1)
    code: StrictStr = Field(examples=["1122"])


class RowOut(BaseModel):
    turn: int
    code: str
    exact: int
    misplaced: int


class BoardOut(BaseModel):
    """The only form in which a board leaves the server."""

    id: UUID
    mode: str
    difficulty: str
    pegs: int
    max_guesses: int
    status: str
    rows: list[RowOut]
    secret: str | None
    score: int | None
    points: int | None
    seconds: int
    assisted: bool
    date: datetime.date | None

    @classmethod
    def of(cls, board: Board) -> Self:
        return cls(
            id=board.id,
            mode=board.mode,
            difficulty=board.difficulty,
            pegs=board.level.pegs,
            max_guesses=board.level.max_guesses,
            status=board.status,
            rows=[RowOut.model_validate(row, from_attributes=True) for row in board.rows],
            secret=board.secret if board.is_over else None,
            score=board.score if board.is_over else None,
            points=board.points if board.is_over else None,
            seconds=board.seconds,
            assisted=board.assisted,
            date=board.date,
        )
