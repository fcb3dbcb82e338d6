from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import current_player
from accounts.refusals import NotFound
from games import rounds, rules
from games.models import Mode
from games.stats import stats_of
from games.table import Table, lay_table


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    # A reload just after midnight must not take away the round in hand.
    unfinished = rounds.unfinished_daily(player) if player else None
    table = lay_table(player, Mode.DAILY, rules.EASY, unfinished.pk if unfinished else None)
    return _solo_page(request, "games/daily.html", player, table)


@require_safe
def unlimited(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    level = chosen_difficulty(request) or (rounds.last_difficulty(player) if player else rules.EASY)
    try:
        round_id = UUID(request.GET.get("round", ""))
    except ValueError:
        round_id = None
    table = lay_table(player, Mode.UNLIMITED, level, round_id)
    return _solo_page(request, "games/unlimited.html", player, table)


@require_safe
def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "games/help.html", {"difficulties": rules.DIFFICULTIES.values()})


@require_safe
def duel(request: HttpRequest) -> HttpResponse:
    shapes = {
        name: {"pegs": level.pegs, "max_guesses": level.max_guesses}
        for name, level in rules.DIFFICULTIES.items()
    }
    return render(request, "games/duel.html", {"state": shapes})


def chosen_difficulty(request: HttpRequest) -> rules.Difficulty | None:
    name = request.GET.get("difficulty", "").strip().lower()
    if name and name not in rules.DIFFICULTIES:
        raise NotFound("There is no such difficulty. Choose Easy, Medium or Hard.")
    return rules.DIFFICULTIES.get(name)


def _solo_page(
    request: HttpRequest, template: str, player: Player | None, table: Table
) -> HttpResponse:
    stats = stats_of(player)
    context = {
        "table": table,
        "difficulties": rules.DIFFICULTIES.values(),
        "state": table.model_dump(mode="json"),
        "stats": stats,
        "tally": stats.daily if table.mode == Mode.DAILY else stats.difficulties[table.difficulty],
    }
    return render(request, template, context)
