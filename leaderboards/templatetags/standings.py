from typing import Any

from django import template
from django.db.models import Avg, Count, Q
from django.http import HttpRequest

from accounts import players
from games import days
from games.stats.service import daily_result
from leaderboards.standings.models import Kind
from leaderboards.standings.reading import Filters, standings
from leaderboards.standings.service import everyones_dailies

register = template.Library()


@register.simple_tag
def standing_today(request: HttpRequest) -> dict[str, Any] | None:
    """How everyone did, and where the player stands, once they have finished today's daily."""
    own = daily_result(players.current_player(request), days.today())
    if own is None:
        return None
    # In the table's own order: fewer guesses, then less time.
    behind = Q(score__gt=own.score) | Q(score=own.score, won=True, seconds__gt=own.seconds)
    crowd = everyones_dailies(days.today()).aggregate(
        played=Count("pk"), average_score=Avg("score"), beaten=Count("pk", filter=behind)
    )
    viewer = players.member(request)
    friends = standings(Kind.DAILY, Filters(scope="friends"), viewer) if viewer else None
    return {
        "crowd": crowd,
        "others": crowd["played"] - 1,
        "among_friends": friends.me if friends and len(friends.entries) > 1 else None,
        "overall": standings(Kind.DAILY, Filters(), viewer).me if viewer else None,
    }
