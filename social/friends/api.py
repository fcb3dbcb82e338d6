from django.http import HttpRequest
from ninja import Router

from accounts import members
from accounts.members import NameIn
from accounts.players import require_member
from common.api import responses
from social.friends import friendships
from social.friends.lists import FriendLists, lists_of

router = Router(tags=["friends"])


@router.get("/friends", response=responses(FriendLists))
def list_friends(request: HttpRequest) -> FriendLists:
    return lists_of(require_member(request))


@router.post("/friends", response=responses(FriendLists))
def request_friend(request: HttpRequest, body: NameIn) -> FriendLists:
    """Sends a request, or accepts one that is waiting."""
    friendships.request_friend(require_member(request), members.find_member(body.username))
    return list_friends(request)


@router.delete("/friends/{username}", response=responses(FriendLists))
def remove_friend(request: HttpRequest, username: str) -> FriendLists:
    """Declines, cancels or removes."""
    friendships.remove(require_member(request), members.find_member(username))
    return list_friends(request)


@router.post("/blocks", response=responses(FriendLists))
def block(request: HttpRequest, body: NameIn) -> FriendLists:
    friendships.block(require_member(request), members.find_member(body.username))
    return list_friends(request)


@router.delete("/blocks/{username}", response=responses(FriendLists))
def unblock(request: HttpRequest, username: str) -> FriendLists:
    friendships.unblock(require_member(request), members.find_member(username))
    return list_friends(request)
