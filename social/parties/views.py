from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.refusals import NotAllowed, NotFound
from games import days
from social.parties import service as parties
from social.parties.models import PartyRound
from social.parties.spreadsheet import results_csv
from social.parties.standings import standings_of
from social.parties.working import working_of
from social.rooms.models import Seat
from social.rooms.views import inside

MINUTES = [2, 3, 5, 10, 20]


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    return render(request, "social/parties/start.html", {"minutes": MINUTES})


@require_safe
def screen(request: HttpRequest, room_id: UUID) -> HttpResponse:
    """For a host who plays as well. Anybody else is sent to the room's own page."""
    try:
        room = parties.hosted(room_id, current_player(request)).room
    except (NotAllowed, NotFound):
        return redirect("room", room_id)
    return inside(request, room, "social/parties/screen.html") or redirect(room)


@require_safe
def results(request: HttpRequest, room_id: UUID) -> HttpResponse:
    party = parties.hosted(room_id, current_player(request))
    context = {
        "party": party,
        "room": party.room,
        "standings": standings_of(party),
        "ended": party.rounds.exclude(ended_at=None),
    }
    return render(request, "social/parties/results.html", context)


@require_safe
def spreadsheet(request: HttpRequest, room_id: UUID) -> HttpResponse:
    party = parties.hosted(room_id, current_player(request))
    day = timezone.localdate(party.room.starts_at, days.ZONE)
    disposition = content_disposition_header(True, f"game-night-{day}-{party.room.code}.csv")
    return HttpResponse(
        results_csv(party),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


@require_safe
def one_round(request: HttpRequest, room_id: UUID, number: int) -> HttpResponse:
    ended = _ended_round(request, room_id, number)
    names = {seat.pk: seat.name for seat in ended.party.room.everyone}
    entries = ended.entries.exclude(seat__state=Seat.State.REMOVED).order_by(
        "guesses", "time", "pk"
    )
    boards = [
        (names.get(entry.seat_id), entry.board)
        for entry in entries.select_related("board").prefetch_related("board__guesses")
    ]
    context = {"round": ended, "room": ended.party.room, "boards": boards}
    return render(request, "social/parties/round.html", context)


@require_safe
def working(request: HttpRequest, room_id: UUID, number: int) -> HttpResponse:
    """A part of the big screen."""
    context = {"working": working_of(_ended_round(request, room_id, number))}
    return render(request, "social/parties/working.html", context)


def _ended_round(request: HttpRequest, room_id: UUID, number: int) -> PartyRound:
    party = parties.hosted(room_id, current_player(request))
    for ended in party.rounds.exclude(ended_at=None):
        if ended.number == number:
            return ended
    raise NotFound(_("That round has not ended yet."))
