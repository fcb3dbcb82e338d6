from enum import IntEnum
from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field, StrictBool

from social.game_nights.standings import Standing
from social.rooms.schemas import Fields, Options

Stage = Literal["lobby", "round", "between", "over"]


class Rounds(IntEnum):
    ONE, THREE, FIVE = 1, 3, 5


class PartyOptions(Options):
    rounds: Rounds = Rounds.THREE
    minutes: int = Field(default=5, ge=1, le=30, description="For each round of a game night.")
    host_plays: bool = Field(default=True, description="Otherwise they only run the big screen.")


class PartyChangesIn(BaseModel):
    locked: StrictBool | None = None
    standings_hidden: StrictBool | None = None


class Removed(BaseModel):
    seat: int
    name: str


class PartyOut(BaseModel):
    stage: Stage
    minutes: int
    host_plays: bool
    locked: bool
    standings_hidden: bool = Field(description="Then only the host is sent the standings.")
    night: UUID | None = Field(description="Names its results. Playing again begins another.")
    hosted: bool = Field(description="Whether the viewer hosts, and has this night's spreadsheet.")
    secret: str | None = Field(description="Of the latest round, once that has ended.")
    removed: list[Removed] = Field(description="For the host.")


class PartyFields(Fields):
    round: int | None = Field(default=None, description="A game night's latest; 0 in its lobby.")
    rounds: int | None = None
    standings: list[Standing] = Field(default=[], description="Over the rounds that have ended.")
    party: PartyOut | None = None
