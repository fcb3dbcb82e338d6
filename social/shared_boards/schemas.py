from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, Field, StrictBool

from social.rooms.schemas import Fields, Options
from social.rooms.socket_messages import PHRASES

StyleName = Literal["anyone", "turns", "agreed"]
EventName = Literal[
    "row",
    "joined",
    "passed",
    "missed",
    "proposed",
    "backed",
    "marked",
    "said",
    "cracked",
    "lost",
    "new_code",
]
Cell = Annotated[str, Field(pattern=r"^[1-9]:[1-9]$", examples=["1:6"])]


class SharedBoardOptions(Options):
    style: StyleName = Field(default="anyone", description="How a shared board's rows are checked.")
    open_to_all: bool = Field(default=False, description="Whether anyone with its link may join.")
    pace: Literal["live", "days"] = Field(
        default="live", description="With `days`, a shared board waits for those who are away."
    )

    @property
    def is_over_days(self) -> bool:
        return self.pace == "days"


class SharedBoardChangesIn(BaseModel):
    style: StyleName | None = None
    open_to_all: StrictBool | None = None
    pace: Literal["days"] | None = Field(default=None, description="It cannot be changed back.")


class PhraseIn(BaseModel):
    phrase: Literal[*PHRASES]  # type: ignore[valid-type]


class MarksIn(BaseModel):
    board: UUID
    marks: dict[Cell, Literal["no", "yes", ""]] = Field(
        description="Only those that change, by place and colour. An empty one is taken away."
    )


class Proposal(BaseModel):
    code: str
    backers: list[int] = Field(description="Seats of those who count, the proposer's first.")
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


class BoardEvent(BaseModel):
    what: EventName
    at: datetime
    seat: int
    name: str
    turn: int | None = Field(default=None, description="For a `row`.")
    phrase: str | None = Field(default=None, description="What was `said`.")


class TeamworkOut(BaseModel):
    style: StyleName
    open_to_all: bool
    turn: int | None = Field(description="The seat that may check a row, in turns.")
    turn_ends_at: datetime | None = Field(description="Over days, when the turn passes on.")
    events: list[BoardEvent] = Field(description="Over days, the latest, with the oldest first.")
    proposal: Proposal | None
    marks: dict[str, Literal["no", "yes"]]
    credits: list[Credit] = Field(description="Once the round is over.")
    record: GroupRecord | None = Field(description="Once the round is over.")


class SharedBoardFields(Fields):
    authors: list[str] = Field(default=[], description="Who played each row of a shared board.")
    teamwork: TeamworkOut | None = None
