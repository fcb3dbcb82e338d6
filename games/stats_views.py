from uuid import UUID

from django.core.paginator import InvalidPage, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.refusals import NotFound, TooFast
from games import calendars, charts, days, play, reviews, rules
from games.history import history_of
from games.stats import results_of, stats_of
from games.views import chosen_difficulty

ROUNDS_A_PAGE = 15


@require_safe
def statistics(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    level = chosen_difficulty(request)
    at_level = {"difficulty": level.name} if level else {}
    stats = stats_of(player)
    results = results_of(player).filter(**at_level)
    pages = Paginator(history_of(player).filter(**at_level), ROUNDS_A_PAGE)
    try:
        history = pages.page(request.GET.get("page") or 1)
    except InvalidPage:
        raise NotFound("Your history has no such page.") from None
    month = calendars.month_named(request.GET.get("month", ""), otherwise=days.today())
    context = {
        "stats": stats,
        "level": level,
        "difficulties": rules.DIFFICULTIES.values(),
        "tally": stats.difficulties[level.name] if level else stats,
        "chart": charts.points_chart(results),
        "skill_chart": charts.skill_chart(results),
        "month": calendars.daily_calendar(player, month),
        "history": history,
        "has_added_rounds": results.filter(board__merged=True).exists(),
        "zone": days.ZONE,
    }
    return render(request, "games/stats/stats.html", context)


@require_safe
def replay(request: HttpRequest, board_id: UUID, review_only: bool = False) -> HttpResponse:
    player = current_player(request)
    board = play.find_board(board_id, player)
    if board.set_aside and not board.is_over:
        return render(request, "games/analysis/set_aside.html", {"board": board, "zone": days.ZONE})
    reviews.check_finished(board)
    try:
        review = reviews.review_of(board, player)
    except TooFast as refusal:
        review = reviews.Pending(status="delayed", message=refusal.message)
    context = {"board": board, "zone": days.ZONE}
    if isinstance(review, reviews.Pending):
        context["pending"] = review
    else:
        context |= {"review": review, "steps": list(zip(board.rows, review.rows, strict=True))}
    return render(
        request,
        "games/analysis/review.html" if review_only else "games/analysis/replay.html",
        context,
    )
