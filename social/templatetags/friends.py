from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from accounts.models import User
from social.friends import lists as friend_lists
from social.rooms.kinds import KINDS

register = template.Library()

SHOWN_BESIDE_THE_BOARD = 6


@register.simple_tag
def friends_today(user: User) -> list[friend_lists.Friend]:
    """Returns a few friends, with the best of today's scores first."""
    friends = friend_lists.friends_today(user)
    friends.sort(key=lambda friend: friend.daily.score if friend.daily else float("inf"))
    return friends[:SHOWN_BESIDE_THE_BOARD]


@register.simple_tag
def friends_to_invite(user: object) -> list[friend_lists.Friend]:
    """Returns all friends, with those online first."""
    friends = friend_lists.friends_today(user) if isinstance(user, User) else []
    return sorted(friends, key=lambda friend: not friend.online)


@register.simple_tag
def invitation_wordings() -> SafeString:
    return json_script({name: kind.invitation for name, kind in KINDS.items()}, "invitations")
