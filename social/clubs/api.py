from typing import Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from accounts import access
from accounts.models import Membership
from accounts.players import member, require_member
from common import links
from common.api import responses
from common.rate_limits import address_of
from social.clubs import clubs, league
from social.join_box import CODE_TRIES

router = Router(tags=["clubs"])


class NewClubIn(BaseModel):
    name: str = Field(max_length=400)
    kind: Literal["club", "class"] = "club"


class CodeIn(BaseModel):
    code: str = Field(max_length=400, description="In any case and spacing, or as its link.")


class LeaguePlace(BaseModel):
    name: str
    rank: int
    score: int = Field(description="This week's guesses, where a day without a win counts 11.")


class ClubOut(BaseModel):
    id: UUID
    name: str
    kind: str
    url: str
    role: str = Field(description="The caller's: `owner`, `deputy`, `member` or `pupil`.")
    join_code: str | None = Field(description="A class has none.")
    members: list[str] = Field(description="Without any who are barred, or have a block with you.")
    league: list[LeaguePlace] = Field(description="Empty while a class's ranking is off.")


def describe(own: Membership) -> ClubOut:
    club, users = own.club, [own.user, *access.within_reach(own)]
    return ClubOut(
        id=club.pk,
        name=club.name,
        kind=club.kind,
        url=club.get_absolute_url(),
        role=own.role,
        join_code=club.join_code,
        members=sorted((user.name_in_club for user in users), key=str.casefold),
        league=[
            LeaguePlace(name=place.user.name_in_club, rank=place.rank, score=place.guesses)
            for place in (league.league_of(club) if club.has_league else [])
        ],
    )


@router.post("/clubs", response=responses(ClubOut))
def create(request: HttpRequest, body: NewClubIn) -> ClubOut:
    user = require_member(request)
    return describe(access.membership_in(clubs.create(user, body.kind, body.name).pk, user))


@router.post("/clubs/join", response=responses(ClubOut))
def join(request: HttpRequest, body: CodeIn) -> ClubOut:
    user = require_member(request)
    CODE_TRIES.spend(address_of(request))
    return describe(access.membership_in(clubs.join(user, links.join_code_in(body.code)).pk, user))


@router.get("/clubs/{club_id}", response=responses(ClubOut))
def read(request: HttpRequest, club_id: UUID) -> ClubOut:
    """404 for anybody outside it."""
    own = access.membership_in(club_id, member(request))
    access.check_may_use(own)
    return describe(own)
