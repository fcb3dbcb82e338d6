from typing import Any
from uuid import UUID

from django.core.paginator import InvalidPage, Page, Paginator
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
from games.boards import play
from games.boards.history import latest_rounds
from games.boards.levels import chosen_difficulty
from games.boards.models import Board
from games.daily import calendars
from games.engine import rules
from games.stats import charts
from games.stats.progress import progress_of
from games.stats.record_news import news_of
from games.stats.records import best_rush, wins_of
from games.stats.summary import (
    RatingOut,
    Stats,
    best_week_of,
    last_level,
    records_of,
    results_of,
    stats_of,
    summary_of,
)

ROUNDS_A_PAGE = 15


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    with cpu_budget(player and player.pk):
        return _page(request, player)


def _page(request: HttpRequest, player: Player | None) -> HttpResponse:
    stats = summary_of(player)
    level = chosen_difficulty(request) or last_level(player)
    results = results_of(player).filter(difficulty=level.name)
    history = _history_page(player, request.GET.get("page") or "1")
    month = calendars.month_named(request.GET.get("month", ""), otherwise=days.today())
    context = {
        "stats": stats,
        "level": level,
        "difficulties": rules.DIFFICULTIES.values(),
        "tally": stats.difficulties[level.name],
        "progress": progress_of(player, level),
        "chart": charts.points_chart(results),
        "month": calendars.daily_calendar(player, month),
        "history": history,
        "has_added_rounds": player and player.boards.filter(merged=True).exists(),
        "zone": days.ZONE,
    }
    return render(request, "games/stats/stats.html", context)


def _history_page(player: Player | None, asked: str) -> "Page[Board]":
    """It looks only as far as the next page, since counting a long history is slow."""
    number = int(asked) if asked.isdecimal() and len(asked) < 6 else 0
    pages = Paginator(latest_rounds(player, number * ROUNDS_A_PAGE + 1), ROUNDS_A_PAGE)
    try:
        return pages.page(number)
    except InvalidPage:
        raise NotFound(_("Your history has no such page.")) from None


@require_safe
def record_news(request: HttpRequest, board_id: UUID) -> HttpResponse:
    """A fragment for the result card."""
    player = current_player(request)
    board = play.find_board(board_id, player)
    is_own = player and board.player_id == player.pk
    context = {
        "board": board,
        "level": board.difficulty,
        "news": news_of(board) if is_own else None,
    }
    return render(request, "games/stats/record_news.html", context)


def records_context(request: HttpRequest, player: Player | None) -> dict[str, Any]:
    """What `games/stats/records.html` needs. It opens on the level of the latest win."""
    stats, records = summary_of(player), records_of(player)
    latest = wins_of(player).order_by("finished_at", "pk").last()
    level = chosen_difficulty(request, custom=True) or (
        rules.LEVELS[latest.difficulty] if latest else rules.EASY
    )
    return {
        "stats": stats,
        "level": level,
        "record_levels": list(records),
        "records": records.get(level.name),
        "best_week": best_week_of(player),
        "best_rush": best_rush(player),
        "rating": _rating_of(player and player.user),
        "zone": days.ZONE,
    }


router = Router(tags=["games"])


@router.get("/stats", response=responses(Stats))
def read_stats(request: HttpRequest) -> Stats:
    stats = stats_of(current_player(request))
    stats.rating = _rating_of(request.user)
    return stats


def _rating_of(user: object) -> RatingOut | None:
    # `rating` belongs to the leaderboards app, which this app may not import.
    if (rating := getattr(user, "rating", None)) and rating.races:
        return RatingOut(
            value=round(rating.value), races=rating.races, provisional=rating.provisional
        )
    return None
