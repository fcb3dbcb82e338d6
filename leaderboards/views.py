from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from ninja import Query, Router
from pydantic import ValidationError

from accounts import lifecycle, players
from accounts.players import member
from common.api import responses
from common.errors import Malformed
from common.responses import redirect_back
from games import days
from games.engine import rules
from games.stats.summary import daily_result
from leaderboards.models import Kind
from leaderboards.tables.daily_scores import crowd_on
from leaderboards.tables.definitions import WEEK, monday_of, this_monday
from leaderboards.tables.descriptions import DESCRIPTIONS
from leaderboards.tables.reading import (
    FIRST_DATE,
    Filters,
    Standings,
    last_weeks_winners,
    standings,
)


@require_safe
def leaderboards(request: HttpRequest, first: str = Kind.DAILY) -> HttpResponse:
    viewer = players.member(request)
    kind = request.GET.get("kind") or first
    asked = {name: value for name, value in request.GET.dict().items() if value}
    try:
        filters = Filters.model_validate(asked)
    except ValidationError as error:
        wrong = {"filter": error.errors()[0]["loc"][0]}
        raise Malformed(_("That is not a %(filter)s of a leaderboard.") % wrong) from None
    shown = None
    # The daily's leaderboards open on the viewer's friends, if any of them have played.
    if kind in (Kind.DAILY, Kind.WEEK) and viewer and not {"scope", "page"} & asked.keys():
        among_friends = filters.model_copy(update={"scope": "friends"})
        theirs = standings(kind, among_friends, viewer)
        if any(place.name != viewer.username for place in theirs.entries):
            filters, shown = among_friends, theirs
    context = {
        "standings": shown or standings(kind, filters, viewer),
        "kind": kind,
        "tables": DESCRIPTIONS.values(),
        "table": DESCRIPTIONS[kind],
        "filters": filters,
        "difficulties": rules.DIFFICULTIES.values(),
    }
    if kind == Kind.DAILY:
        date = filters.date or days.today()
        own = daily_result(players.current_player(request), date)
        context |= {
            "date": date,
            "earlier": date - days.DAY if date > FIRST_DATE else None,
            "later": date + days.DAY if date < days.today() else None,
            "crowd": crowd_on(date, own),
        }
    elif kind == Kind.WEEK:
        monday = monday_of(filters.date or days.today())
        is_current = monday == this_monday()
        context |= {
            "date": monday,
            "earlier": monday - WEEK if is_current else None,
            "later": None if is_current else this_monday(),
            "winners": last_weeks_winners(viewer) if viewer and is_current else [],
        }
    return render(request, "leaderboards/tables/page.html", context)


@require_safe
def after_daily(request: HttpRequest) -> HttpResponse:
    return render(request, "leaderboards/tables/after_daily.html")


@require_POST
def choose_visibility(request: HttpRequest) -> HttpResponse:
    shown = request.POST.get("shown") == "yes"
    user = players.require_member(request)
    lifecycle.show_on_leaderboards(user, shown)
    if not shown:
        messages.success(request, _("You are off the leaderboards."))
    elif user.barred_from_leaderboards:
        messages.info(
            request, _("You will be back on the leaderboards once a moderator allows it.")
        )
    else:
        messages.success(request, _("You will be back on the leaderboards in a moment."))
    return redirect_back(request, "settings")


router = Router(tags=["leaderboards"])


@router.get("/leaderboards/{kind}", response=responses(Standings))
def read_leaderboard(request: HttpRequest, kind: str, filters: Query[Filters]) -> Standings:
    """`kind` is daily, week, best, form, accuracy, rating or streak."""
    return standings(kind, filters, member(request))
