from contextlib import suppress
from datetime import date
from uuid import UUID

from django.core.paginator import InvalidPage, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from accounts.refusals import Conflict, NotFound
from games import charts, days, play, rules
from games.stats import results_of, stats_of
from games.views import chosen_difficulty

ROUNDS_A_PAGE = 15
EARLIEST_MONTH = date(2000, 1, 1)


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    level = chosen_difficulty(request)
    stats = stats_of(player)
    everything = results_of(player)
    results = everything.filter(difficulty=level.name) if level else everything
    rounds = player.results.all() if player else everything
    rounds = rounds.filter(difficulty=level.name) if level else rounds
    pages = Paginator(rounds.order_by("-finished_at", "-pk"), ROUNDS_A_PAGE)
    try:
        history = pages.page(request.GET.get("page") or 1)
    except InvalidPage:
        raise NotFound("Your history has no such page.") from None
    context = {
        "stats": stats,
        "level": level,
        "difficulties": rules.DIFFICULTIES.values(),
        "tally": stats.difficulties[level.name] if level else stats,
        "chart": charts.points_chart(results),
        "month": charts.daily_calendar(everything, _chosen_month(request)),
        "today": days.today(),
        "history": history,
        "zone": days.ZONE,
    }
    return render(request, "games/stats.html", context)


@require_safe
def replay(request: HttpRequest, board_id: UUID) -> HttpResponse:
    board = play.find_board(board_id, current_player(request))
    if not board.is_over:
        raise Conflict("This round is still being played. Finish it to see the replay.")
    return render(request, "games/replay.html", {"board": board, "zone": days.ZONE})


def _chosen_month(request: HttpRequest) -> date:
    today = days.today()
    with suppress(ValueError):
        first = date.fromisoformat(f"{request.GET.get('month') or f'{today:%Y-%m}'}-01")
        if EARLIEST_MONTH <= first <= today:
            return first
    raise NotFound("The calendar has no such month.")
