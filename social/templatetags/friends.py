from django import template

from accounts.models import User
from social.friends import lists as friend_lists

register = template.Library()

SHOWN_BESIDE_THE_BOARD = 6


@register.simple_tag
def friends_today(user: User) -> list[friend_lists.Friend]:
    """Returns a few friends, with the best of today's scores first."""
    return _best_first(user)[:SHOWN_BESIDE_THE_BOARD]


@register.simple_tag
def friends_news(user: User) -> dict[str, object]:
    """Returns the best few who have finished today's daily, and how many friends have not."""
    friends = _best_first(user)
    played = [friend for friend in friends if friend.daily]
    return {"played": played[:SHOWN_BESIDE_THE_BOARD], "yet_to_play": len(friends) - len(played)}


def _best_first(user: User) -> list[friend_lists.Friend]:
    friends = friend_lists.friends_today(user)
    return sorted(friends, key=lambda friend: friend.daily.score if friend.daily else float("inf"))


@register.simple_tag
def friends_to_invite(user: object) -> list[friend_lists.Friend]:
    """Returns all friends, with those online first."""
    friends = friend_lists.friends_today(user) if isinstance(user, User) else []
    return sorted(friends, key=lambda friend: not friend.online)
