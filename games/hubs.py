"""Three of the five places: Play, Learn and You."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import current_player
from games import days
from games.boards.history import latest_rounds, rounds_as_a_beginner
from games.boards.modes import Mode
from games.daily import archive, dailies
from games.engine import rules
from games.lessons import progress
from games.lessons.course import LESSONS
from games.puzzles import views as puzzles
from games.solo import unlimited
from games.stats.summary import results_of, streaks_of
from games.stats.views import records_context

LATEST_ROUNDS = 3


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context: dict[str, Any] = {
        "today": days.today(),
        "missed": archive.count_unplayed(player),
        "difficulties": rules.DIFFICULTIES.values(),
    }
    if player:
        context |= {
            "daily": dailies.unfinished_daily(player) or dailies.todays_daily(player),
            "streak": streaks_of(player).current,
            "open_rounds": unlimited.to_resume(player),
        }
    context["week"] = _last_seven_days(player)
    return render(request, "hubs/play.html", context)


def _last_seven_days(player: Player | None) -> list[dict[str, Any]]:
    dates = [days.today() - back * days.DAY for back in reversed(range(7))]
    played = results_of(player).filter(mode=Mode.DAILY, date__gte=dates[0])
    by_date = {result.date: result for result in played}
    return [{"date": date, "result": by_date.get(date)} for date in dates] if by_date else []


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    finished, overview = progress.finished_by(player), puzzles.overview(player)
    lesson = next((lesson for lesson in LESSONS if lesson.slug not in finished), None)
    # Somebody who has played for a while without the lessons is not sent back to the first.
    is_learning = lesson and (finished or rounds_as_a_beginner(player))
    choices = {
        "missed": overview["missed"] and not (lesson and rounds_as_a_beginner(player)),
        "lesson": is_learning,
        "puzzle of the day": not overview["has_solved_today"],
    }
    context = {
        "next": next((name for name, fits in choices.items() if fits), None),
        "next_lesson": lesson,
        "lessons": LESSONS,
        "finished": finished,
        "puzzles": overview,
    }
    return render(request, "hubs/learn.html", context)


@require_safe
def you(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = records_context(request, player) | {
        "animal": player and player.animal,
        "has_played": player is not None,
        "latest": latest_rounds(player, LATEST_ROUNDS),
    }
    return render(request, "hubs/you.html", context)
