from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.models import Player
from accounts.players import current_player
from common.errors import NotFound
from games import days
from games.boards.levels import LEVELS, chosen_difficulty
from games.boards.models import Board
from games.boards.modes import Mode
from games.daily import calendars, dailies
from games.daily.dailies import settle_overdue
from games.daily.models import DailyCode
from games.engine import rules
from games.review import search_limits
from games.solo import retries, unlimited
from games.solo.page_state import Table, archive_table, daily_table, unlimited_table
from games.stats.record_news import news_of
from games.stats.summary import summary_of


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    # A reload just after midnight must not take away the round in hand.
    unfinished = dailies.unfinished_daily(player) if player else None
    table = daily_table(player, unfinished.pk if unfinished else None)
    return _solo_page(request, "games/solo/daily.html", player, table)


@require_safe
def unlimited_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    level = chosen_difficulty(request, custom=True) or (
        unlimited.last_difficulty(player) if player else rules.EASY
    )
    try:
        round_id = UUID(request.GET.get("round", ""))
    except ValueError:
        round_id = None
    table = unlimited_table(player, level, round_id)
    return _solo_page(request, "games/solo/unlimited.html", player, table)


@require_safe
def archive(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player:
        settle_overdue(player)
    newest = days.oldest_open_date() - days.DAY
    first = calendars.month_named(request.GET.get("month", ""), otherwise=newest)
    context = {
        "month": calendars.daily_calendar(player, first),
        "is_empty": not DailyCode.objects.archived().exists(),
    }
    return render(request, "games/solo/archive.html", context)


@require_safe
def archive_day(request: HttpRequest, typed: str) -> HttpResponse:
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        raise NotFound(
            _("That is not a date. Choose a day from the archive."), "no_daily"
        ) from None
    player = current_player(request)
    return _solo_page(request, "games/solo/archive_day.html", player, archive_table(player, day))


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "games/solo/help.html")


@require_safe
def duel(request: HttpRequest) -> HttpResponse:
    return render(request, "games/solo/duel.html", LEVELS)


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    return render(request, "games/solo/practice.html", LEVELS)


def _solo_page(
    request: HttpRequest, template: str, player: Player | None, table: Table
) -> HttpResponse:
    stats = summary_of(player)
    won = table.board if table.board and table.board.points else None
    context = {
        "table": table,
        "difficulties": rules.DIFFICULTIES.values(),
        "state": table.model_dump(mode="json"),
        "stats": stats,
        "news": news_of(Board.objects.get(pk=won.id)) if won else None,
        "tally": stats.daily if table.mode == Mode.DAILY else stats.difficulties.get(table.level),
        "can_think": search_limits.is_within_reach(rules.LEVELS[table.level].variant),
    }
    return render(request, template, context)


@require_POST
def try_again(request: HttpRequest, board_id: UUID, turn: int) -> HttpResponse:
    return redirect("retry", retries.start(board_id, current_player(request), turn).pk)


@require_safe
def retry(request: HttpRequest, board_id: UUID) -> HttpResponse:
    table = retries.page_state(board_id, current_player(request))
    context = {"table": table, "state": table.model_dump(mode="json")}
    return render(request, "games/retries/retry.html", context)
