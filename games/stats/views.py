from django.core.paginator import InvalidPage, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from ninja import Router

from accounts.models import Player
from accounts.players import current_player
from common.api import responses
from common.errors import NotFound
from common.throttles import cpu_budget
from games import days
from games.boards.history import history_of
from games.boards.levels import chosen_difficulty
from games.daily import calendars
from games.engine import rules
from games.stats import charts
from games.stats.bests import best_rounds
from games.stats.progress import progress_of
from games.stats.summary import (
    RatingOut,
    Stats,
    last_level,
    results_of,
    stats_of,
    with_custom_results_of,
)

ROUNDS_A_PAGE = 15


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    with cpu_budget(player and player.pk):
        return _page(request, player)


def _page(request: HttpRequest, player: Player | None) -> HttpResponse:
    stats = stats_of(player)
    level = chosen_difficulty(request) or last_level(player)
    results = results_of(player).filter(difficulty=level.name)
    bests = best_rounds(with_custom_results_of(player))
    pages = Paginator(history_of(player), ROUNDS_A_PAGE)
    try:
        history = pages.page(request.GET.get("page") or 1)
    except InvalidPage:
        raise NotFound(_("Your history has no such page.")) from None
    month = calendars.month_named(request.GET.get("month", ""), otherwise=days.today())
    context = {
        "stats": stats,
        "level": level,
        "difficulties": rules.DIFFICULTIES.values(),
        "tally": stats.difficulties[level.name],
        "progress": progress_of(player, level),
        "bests": bests.get(level.name),
        "custom_bests": [(rules.CUSTOM[name], bests[name]) for name in stats.custom_bests],
        "chart": charts.points_chart(results),
        "month": calendars.daily_calendar(player, month),
        "history": history,
        "has_added_rounds": results_of(player).filter(board__merged=True).exists(),
        "zone": days.ZONE,
    }
    return render(request, "games/stats/stats.html", context)


router = Router(tags=["games"])


@router.get("/stats", response=responses(Stats))
def read_stats(request: HttpRequest) -> Stats:
    stats = stats_of(current_player(request))
    # `rating` belongs to the leaderboards app, which this app may not import.
    if (rating := getattr(request.user, "rating", None)) and rating.races:
        stats.rating = RatingOut(
            value=round(rating.value), races=rating.races, provisional=rating.provisional
        )
    return stats
