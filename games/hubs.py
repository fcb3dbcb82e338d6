"""The Play, Learn and You hubs: pages of cards that lead to each feature."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games import days
from games.boards.history import history_of
from games.daily import archive, dailies
from games.lessons import progress
from games.lessons.course import LESSONS
from games.puzzles import views as puzzles
from games.solo import unlimited
from games.stats.summary import stats_of, streaks_of


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    context = {"today": days.today(), "missed": archive.count_unplayed(current_player(request))}
    if player := current_player(request):
        context |= {
            "daily": dailies.unfinished_daily(player) or dailies.todays_daily(player),
            "streak": streaks_of(player).current,
            "unlimited": unlimited.to_resume(player),
        }
    return render(request, "hubs/play.html", context)


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "last_round": history_of(player).exclude(finished_at=None).first(),
        "lessons": len(LESSONS),
        "finished": len(progress.finished_by(player)),
        "puzzles": puzzles.overview(player),
    }
    return render(request, "hubs/learn.html", context)


@require_safe
def you(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {"stats": stats_of(player), "animal": player and player.animal}
    return render(request, "hubs/you.html", context)
