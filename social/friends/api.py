from django.http import HttpRequest
from ninja import Router

from accounts import members
from accounts.players import require_member
from common.answers import answers
from social.friends import service as friends
from social.friends.lists import FriendLists, lists_of
from social.schemas import NameIn

router = Router(tags=["friends"])


@router.get("/friends", response=answers(FriendLists))
def list_friends(request: HttpRequest) -> FriendLists:
    return lists_of(require_member(request))


@router.post("/friends", response=answers(FriendLists))
def request_friend(request: HttpRequest, body: NameIn) -> FriendLists:
    """Sends a request, or accepts one that is waiting."""
    friends.request_friend(require_member(request), members.find_member(body.username))
    return list_friends(request)


@router.delete("/friends/{username}", response=answers(FriendLists))
def remove_friend(request: HttpRequest, username: str) -> FriendLists:
    """Declines, cancels or removes."""
    friends.remove(require_member(request), members.find_member(username))
    return list_friends(request)


@router.post("/blocks", response=answers(FriendLists))
def block(request: HttpRequest, body: NameIn) -> FriendLists:
    friends.block(require_member(request), members.find_member(body.username))
    return list_friends(request)


@router.delete("/blocks/{username}", response=answers(FriendLists))
def unblock(request: HttpRequest, username: str) -> FriendLists:
    friends.unblock(require_member(request), members.find_member(username))
    return list_friends(request)
