from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.boards.levels import chosen_difficulty
from games.bots import BOTS
from games.engine import rules
from social.races.races import live_race_of
from social.races.sides import sides_of


@require_safe
def choose_rival(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    beaten = set(player.beaten_bots.values_list("bot", flat=True)) if player else set()
    return render(request, "social/races/race.html", {"bots": BOTS.values(), "beaten": beaten})


@require_safe
def sides(request: HttpRequest, room_id: UUID) -> HttpResponse:
    context = {"sides": sides_of(room_id, current_player(request))}
    return render(request, "social/races/sides.html", context)


@require_safe
def reminder(request: HttpRequest) -> HttpResponse:
    """A fragment for other pages. They cannot read the room, since that counts as being in it."""
    race = live_race_of(current_player(request), beside=request.GET.get("beside", ""))
    return render(request, "social/races/reminder.html", {"race": race})


@require_safe
def quick_race(request: HttpRequest) -> HttpResponse:
    """The page's script joins the queue, so that a link preview does not."""
    context = {
        "level": chosen_difficulty(request) or rules.EASY,
        "difficulties": rules.DIFFICULTIES.values(),
        "bots": BOTS.values(),
    }
    return render(request, "social/pairing/waiting.html", context)
