from typing import Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from accounts import friends
from accounts.players import require_member
from common.answers import answers
from social import reports
from social.friend_lists import FriendLists, lists_of

router = Router(tags=["friends"])


class NameIn(BaseModel):
    username: str = Field(max_length=200, description="A name, or a personal link.")


class ReportIn(NameIn):
    reason: Literal["name", "cheating", "harassment"]


@router.get("/friends", response=answers(FriendLists))
def list_friends(request: HttpRequest) -> FriendLists:
    return lists_of(require_member(request))


@router.post("/friends", response=answers(FriendLists))
def request_friend(request: HttpRequest, body: NameIn) -> FriendLists:
    """Sends a request, or accepts one that is waiting."""
    friends.request_friend(require_member(request), friends.find_member(body.username))
    return list_friends(request)


@router.delete("/friends/{username}", response=answers(FriendLists))
def remove_friend(request: HttpRequest, username: str) -> FriendLists:
    """Declines, cancels or removes."""
    friends.remove(require_member(request), friends.find_member(username))
    return list_friends(request)


@router.post("/reports", response=answers(ReportIn))
def report(request: HttpRequest, body: ReportIn) -> ReportIn:
    reports.report(require_member(request), friends.find_member(body.username), body.reason)
    return body


@router.post("/blocks", response=answers(FriendLists))
def block(request: HttpRequest, body: NameIn) -> FriendLists:
    friends.block(require_member(request), friends.find_member(body.username))
    return list_friends(request)


@router.delete("/blocks/{username}", response=answers(FriendLists))
def unblock(request: HttpRequest, username: str) -> FriendLists:
    friends.unblock(require_member(request), friends.find_member(username))
    return list_friends(request)
