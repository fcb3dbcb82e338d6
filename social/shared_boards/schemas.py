from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field, StrictBool

from social.rooms.schemas import Fields, Options

StyleName = Literal["anyone", "turns", "agreed"]
Cell = Annotated[str, Field(pattern=r"^[1-9]:[1-9]$", examples=["1:6"])]


class SharedBoardOptions(Options):
    style: StyleName = Field(default="anyone", description="How a shared board's rows are checked.")
    open_to_all: bool = Field(default=False, description="Whether anyone with its link may join.")


class SharedBoardChangesIn(BaseModel):
    style: StyleName | None = None
    open_to_all: StrictBool | None = None


class MarksIn(BaseModel):
    board: UUID
    marks: dict[Cell, Literal["no", "yes", ""]] = Field(
        description="Only those that change, by place and colour. An empty one is taken away."
    )


class Proposal(BaseModel):
    code: str
    backers: list[int] = Field(description="Seats of those present, the proposer's first.")
    needed: int


class Credit(BaseModel):
    """A player's best row: the one that left the smallest share of the codes."""

    name: str
    turn: int
    before: int
    after: int


class GroupRecord(BaseModel):
    """The record of exactly these players, at this difficulty."""

    played: int
    won: int
    best: int | None
    average: float | None = Field(description="Guesses, in the rounds that were won.")


class TeamworkOut(BaseModel):
    style: StyleName
    open_to_all: bool
    turn: int | None = Field(description="The seat that may check a row, in turns.")
    proposal: Proposal | None
    marks: dict[str, Literal["no", "yes"]]
    credits: list[Credit] = Field(description="Once the round is over.")
    record: GroupRecord | None = Field(description="Once the round is over.")


class SharedBoardFields(Fields):
    authors: list[str] = Field(default=[], description="Who played each row of a shared board.")
    teamwork: TeamworkOut | None = None
