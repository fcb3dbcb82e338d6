"""The puzzle pages. Opening one starts no puzzle: its script asks the API for that."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import current_player
from common.errors import NotFound
from games import days
from games.puzzles import sources
from games.puzzles.generator import GRADES
from games.puzzles.models import Puzzle
from games.puzzles.schemas import RushOut
from games.stats.records import best_rush


@require_safe
def ladder(request: HttpRequest) -> HttpResponse:
    grade = request.GET.get("grade", "").strip()
    if grade not in ("", *map(str, GRADES)):
        raise NotFound(_("Puzzles have the grades 1 to 5."))
    state = {"kind": "ladder", "grade": int(grade) if grade else None}
    return render(request, "games/puzzles/ladder.html", {"state": state, "grades": GRADES})


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    return render(request, "games/puzzles/daily.html", {"state": {"kind": "daily"}})


@require_safe
def own(request: HttpRequest) -> HttpResponse:
    if not sources.missed_chances(current_player(request)).exists():
        return render(request, "games/puzzles/none_missed.html")
    return render(request, "games/puzzles/own.html", {"state": {"kind": "own"}})


@require_safe
def rush(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    running = player.rushes.filter(ends_at__gt=timezone.now()).first() if player else None
    state = RushOut.of(running).model_dump(mode="json") if running else None
    return render(request, "games/puzzles/rush.html", {"state": state, "best": best_rush(player)})


def overview(player: Player | None) -> dict[str, Any]:
    """Returns what the Learn hub's puzzle cards show."""
    solved_today = Puzzle.objects.filter(date=days.today()).exclude(solved_at=None)
    return {
        "grade": sources.ladder_of(player).grade,
        "solved_today": solved_today.count(),
        "has_solved_today": player and solved_today.filter(player=player).exists(),
        "best_rush": best_rush(player),
        "missed": sources.missed_chances(player).count(),
    }
