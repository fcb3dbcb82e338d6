from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from ninja import Router
from pydantic import Field, StrictStr

from accounts import access, members
from accounts.members import NameIn
from accounts.players import current_player, ensure_player, require_member
from common.api import responses
from games.boards.levels import LevelIn
from games.boards.schemas import BoardOut
from games.solo.page_state import Table
from social.challenges import challenges
from social.challenges.challenges import ChallengeOut

router = Router(tags=["challenges"])


class NewChallengeIn(LevelIn):
    """Without a `difficulty`, or without `pegs`, the code's length gives it."""

    code: StrictStr = Field(examples=["3632"])
    to: str | None = Field(default=None, max_length=400, description="A friend to send it to.")


@router.post("/challenges", response=responses(ChallengeOut))
def create(request: HttpRequest, body: NewChallengeIn) -> ChallengeOut:
    level = challenges.level_of(body.code, body)
    maker = ensure_player(request)
    if body.to is None:
        return challenges.describe(challenges.create(maker, body.code, level), maker)
    friend = members.find_member(body.to)
    with transaction.atomic():  # If it cannot be sent, it is not made.
        access.lock_users(require_member(request), friend)
        challenge = challenges.send(challenges.create(maker, body.code, level).pk, maker, friend)
    return challenges.describe(challenge, maker)


@router.post("/challenges/{challenge_id}/recipients", response=responses(ChallengeOut))
def send(request: HttpRequest, challenge_id: UUID, body: NameIn) -> ChallengeOut:
    """Puts the caller's challenge in a friend's inbox."""
    require_member(request)
    maker, friend = ensure_player(request), members.find_member(body.username)
    return challenges.describe(challenges.send(challenge_id, maker, friend), maker)


@router.get("/challenges/{challenge_id}", response=responses(ChallengeOut))
def read(request: HttpRequest, challenge_id: UUID) -> ChallengeOut:
    player = current_player(request)
    return challenges.describe(challenges.find(challenge_id, player), player)


@router.get("/challenges/{challenge_id}/table", response=responses(Table))
def read_table(request: HttpRequest, challenge_id: UUID) -> Table:
    """The caller's attempt, if there is one. It opens nothing."""
    player = current_player(request)
    return challenges.page_state(challenges.find_to_play(challenge_id, player), player)


@router.post("/challenges/{challenge_id}/attempt", response=responses(BoardOut))
def attempt(request: HttpRequest, challenge_id: UUID) -> BoardOut:
    """The caller's one board for this challenge."""
    return BoardOut.of(challenges.attempt(challenge_id, ensure_player(request)))
