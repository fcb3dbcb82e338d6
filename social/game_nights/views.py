from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.models import FORMER_PLAYER
from accounts.players import current_player
from common.errors import NotAllowed, NotFound
from common.spreadsheets import csv_download
from common.throttles import cpu_budget
from social.game_nights import host_controls, nights
from social.game_nights.models import Night, PartyEntry, PartyRound
from social.game_nights.spreadsheet import result_rows
from social.game_nights.standings import names_in, standings_of
from social.game_nights.worked_solution import worked_solution_of
from social.rooms.models import Room
from social.rooms.rooms import not_host
from social.rooms.views import inside

MINUTES = [2, 3, 5, 10, 20]
NIGHTS_A_PAGE = 20


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    pages = Paginator(nights.past(current_player(request)), NIGHTS_A_PAGE)
    context = {"minutes": MINUTES, "nights": pages.get_page(request.GET.get("page"))}
    return render(request, "social/game_nights/start.html", context)


@require_safe
def screen(request: HttpRequest, room_id: UUID) -> HttpResponse:
    """The big screen, for a host who also plays. Anybody else is sent to the room's page."""
    try:
        room = host_controls.hosted(room_id, current_player(request)).room
    except (NotAllowed, NotFound):
        return redirect("room", room_id)
    return inside(request, room, "social/game_nights/screen.html") or redirect(room)


@require_safe
def results(request: HttpRequest, night_id: UUID) -> HttpResponse:
    if not (player := current_player(request)):
        raise nights.unknown()
    rooms = Room.objects.seating(player)
    if lobby := rooms.filter(pk=night_id, party__isnull=False, party__night=None).first():
        return render(request, "social/game_nights/results.html", {"room": lobby})
    night = nights.find(night_id, player)
    hosted = night.was_hosted_by(player.pk)
    own = PartyEntry.objects.filter(round__night=night, line__player=player)
    played = dict(own.filter(board__result__player=player).values_list("round", "board"))
    context = {
        "night": night,
        "room": rooms.filter(pk=night.room).first(),
        "hosted": hosted,
        "standings": standings_of(night) if hosted or not night.standings_hidden else [],
        "own_seats": set(own.values_list("line__seat", flat=True)),
        "ended": [(each, played.get(each.pk)) for each in night.rounds.exclude(ended_at=None)],
    }
    return render(request, "social/game_nights/results.html", context)


@require_safe
def spreadsheet(request: HttpRequest, night_id: UUID) -> HttpResponse:
    night = _hosted(request, night_id)
    name = f"game-night-{night.began:%Y-%m-%d-%H%M}-{night.code}.csv"
    return csv_download(name, result_rows(night))


@require_safe
def one_round(request: HttpRequest, night_id: UUID, number: int) -> HttpResponse:
    ended = _ended_round(_hosted(request, night_id), number)
    names = names_in(ended.night)
    entries = ended.entries.filter(line__seat__in=names).order_by("guesses", "time", "pk")
    entries = entries.select_related("line", "board").prefetch_related("board__guesses")
    named = [(names[entry.line.seat] or FORMER_PLAYER, entry) for entry in entries]
    return render(request, "social/game_nights/round.html", {"round": ended, "entries": named})


@require_safe
def working(request: HttpRequest, night_id: UUID, number: int) -> HttpResponse:
    """A fragment of the big screen. It names nobody, so every player may fetch it."""
    player = current_player(request)
    ended = _ended_round(nights.find(night_id, player), number)
    with cpu_budget(player and player.pk):
        return render(
            request, "social/game_nights/working.html", {"working": worked_solution_of(ended)}
        )


def _hosted(request: HttpRequest, night_id: UUID) -> Night:
    player = current_player(request)
    night = nights.find(night_id, player)
    if not (player and night.was_hosted_by(player.pk)):
        raise not_host()
    return night


def _ended_round(night: Night, number: int) -> PartyRound:
    for ended in night.rounds.exclude(ended_at=None):
        if ended.number == number:
            return ended
    raise NotFound(_("That round has not ended yet."))
