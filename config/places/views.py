"""The hub of each place: its cards, and the state that they show. Looking starts nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player, member
from games import days
from games.boards.history import history_of
from games.daily import archive
from games.daily import service as dailies
from games.lessons import service as lessons
from games.lessons.course import LESSONS
from games.puzzles import views as puzzles
from games.solo import service as rounds
from games.stats.service import stats_of, streaks_of
from leaderboards.standings import reading
from leaderboards.standings.descriptions import DESCRIPTIONS
from social.friends.lists import friends_today
from social.parties import nights
from social.rooms.kinds import KINDS
from social.rooms.models import Room
from social.rooms.names import own_animal

ROOMS_SHOWN = 5
NIGHTS_SHOWN = 3


@require_safe
def play(request: HttpRequest) -> HttpResponse:
    context = {"today": days.today(), "missed": archive.count_unplayed(current_player(request))}
    if player := current_player(request):
        context |= {
            "daily": dailies.unfinished_daily(player) or dailies.todays_daily(player),
            "streak": streaks_of(player).current,
            "unlimited": rounds.to_resume(player),
        }
    return render(request, "hubs/play.html", context)


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "last_round": history_of(player).exclude(finished_at=None).first(),
        "lessons": len(LESSONS),
        "finished": len(lessons.finished_by(player)),
        "puzzles": puzzles.overview(player),
    }
    return render(request, "hubs/learn.html", context)


@require_safe
def together(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"kinds": KINDS.values()}
    if player := current_player(request):
        context["rooms"] = Room.objects.seating(player).order_by("-changed_at")[:ROOMS_SHOWN]
        context["nights"] = nights.past(player)[:NIGHTS_SHOWN]
        context["beaten"] = player.beaten_bots.count()
        context["unfinished"] = player.attempts.filter(board__finished_at=None).count()
    if user := member(request):
        context["online"] = sum(friend.online for friend in friends_today(user))
    return render(request, "hubs/together.html", context)


@require_safe
def standings(request: HttpRequest) -> HttpResponse:
    tables = [
        (table, reading.standings(kind, reading.Filters(), member(request)))
        for kind, table in DESCRIPTIONS.items()
    ]
    return render(request, "hubs/standings.html", {"tables": tables})


@require_safe
def you(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {"stats": stats_of(player), "animal": player and own_animal(player)}
    return render(request, "hubs/you.html", context)
