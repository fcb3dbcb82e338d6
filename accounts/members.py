"""Finding members, and what they may do with each other."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from accounts import names
from accounts.models import Friendship, User
from common import links
from common.errors import Malformed, NotAllowed, NotFound


def find_member(typed: str) -> User:
    """Takes a username however it was typed, or a pasted link to a profile."""
    name = names.tidy(typed)
    if "/" in name:
        name = names.tidy(links.last_segment(name))
    if not name:
        raise Malformed(_("Type a player’s name."), "no_name")
    if (user := User.objects.named(name)) and user.is_active:
        return user
    raise NotFound(_("There is no player with that name. Check the spelling."), "unknown_player")


def friends_of(user: User) -> QuerySet[User]:
    accepted = Friendship.objects.accepted()
    asked = accepted.filter(sender=user).values("receiver")
    asking = accepted.filter(receiver=user).values("sender")
    return User.objects.filter(pk__in=asked.union(asking))


def check_may_socialise(user: User) -> None:
    if not user.may_socialise:
        raise NotAllowed(_("A moderator has barred you from playing with others."), "barred")


def are_friends(user: User, other: User) -> bool:
    return Friendship.objects.accepted().between(user, other).exists()


def lock_users(*users: User) -> list[User]:
    """Keeps out a block, a bar or a deletion until the transaction ends, and reads them afresh."""
    return list(User.objects.locked().filter(pk__in=[user.pk for user in users]))


def check_may_send(user: User, friend: User) -> None:
    """Checks that a member may send another a game. Call it inside the transaction that does."""
    fresh = {each.pk: each for each in lock_users(user, friend)}
    if not are_friends(user, friend):
        raise NotAllowed(_("You can send that only to a friend."), "not_friends")
    check_may_socialise(fresh[user.pk])
    if not fresh[friend.pk].may_socialise:
        raise NotAllowed(_("That could not be sent."))


class NameIn(BaseModel):
    username: str = Field(max_length=400, description="A name, or a personal link.")
