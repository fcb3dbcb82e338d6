from typing import Any

from django import template
from django.http import HttpRequest

from accounts import players
from games import days
from games.stats.summary import daily_result
from leaderboards.models import LuckyShot
from leaderboards.tables.daily_scores import crowd_on, place_of

register = template.Library()


@register.simple_tag
def standing_today(request: HttpRequest) -> dict[str, Any] | None:
    """How everyone did, and where the player stands, once they have finished today's daily."""
    today = days.today()
    own = daily_result(players.current_player(request), today)
    if own is None:
        return None
    user = players.member(request)
    is_listed = user and user.on_leaderboards and not user.barred_from_leaderboards
    is_lucky = LuckyShot.objects.filter(result=own).exists()
    return {
        "own": own,
        "crowd": crowd_on(today, own),
        "place": place_of(own, today) if own.won and not is_lucky else None,
        "is_lucky": is_lucky,
        "counts": is_listed and own.ranked,
    }
