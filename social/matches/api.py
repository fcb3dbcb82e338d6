from typing import Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts import members
from accounts.members import NameIn
from accounts.players import ensure_player, require_member
from common.api import responses
from games.boards.schemas import BoardOut, DifficultyName
from games.engine import rules
from games.solo.page_state import Table
from social.matches import matches
from social.matches.results import MatchOut, describe

router = Router(tags=["matches"])


class NewMatchIn(NameIn):
    difficulty: DifficultyName = "easy"
    codes: Literal[3, 5] = 3


@router.post("/matches", response=responses(MatchOut))
def create(request: HttpRequest, body: NewMatchIn) -> MatchOut:
    user, friend = require_member(request), members.find_member(body.username)
    match = matches.create(user, friend, rules.DIFFICULTIES[body.difficulty], body.codes)
    return describe(match, user)


@router.get("/matches/{match_id}", response=responses(MatchOut))
def read(request: HttpRequest, match_id: UUID) -> MatchOut:
    user = require_member(request)
    return describe(matches.find(match_id, user), user)


@router.post("/matches/{match_id}/board", response=responses(BoardOut))
def open_board(request: HttpRequest, match_id: UUID) -> BoardOut:
    """The caller's open board in it, or the next one. 409 when they have none left."""
    require_member(request)
    board = matches.open_leg(match_id, ensure_player(request)).board
    assert board
    return BoardOut.of(board)


@router.post("/matches/{match_id}/decline", response=responses(MatchOut))
def decline(request: HttpRequest, match_id: UUID) -> MatchOut:
    """Makes it void. 409 once the caller has begun it."""
    matches.decline(match_id, require_member(request))
    return read(request, match_id)


@router.get("/matches/{match_id}/codes/{number}/table", response=responses(Table))
def read_table(request: HttpRequest, match_id: UUID, number: int) -> Table:
    """The state of the page for a code that the caller has opened."""
    user = require_member(request)
    return matches.page_state(matches.find(match_id, user), user, number)
