from django import template

from accounts.models import Friendship, User
from social import friend_lists

register = template.Library()

SHOWN_BESIDE_THE_BOARD = 6


@register.simple_tag
def waiting_for(user: object) -> int:
    """How many friend requests need an answer."""
    if not isinstance(user, User):
        return 0
    return Friendship.objects.waiting().filter(receiver=user).count()


@register.simple_tag
def friends_today(user: User) -> list[friend_lists.Friend]:
    """The best of today's scores first."""
    friends = friend_lists.friends_today(user)
    friends.sort(key=lambda friend: friend.daily.score if friend.daily else float("inf"))
    return friends[:SHOWN_BESIDE_THE_BOARD]
