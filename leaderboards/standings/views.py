from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe
from pydantic import ValidationError

from accounts import players
from accounts.membership import service as membership
from common.redirects import go_back
from common.refusals import Malformed
from games import days, rules
from games.stats.service import daily_result
from leaderboards.standings.models import Kind
from leaderboards.standings.reading import FIRST_DATE, Filters, crowd_on, standings


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    viewer = players.member(request)
    kind = request.GET.get("kind") or Kind.DAILY
    asked = {name: value for name, value in request.GET.dict().items() if value}
    try:
        filters = Filters.model_validate(asked)
    except ValidationError as error:
        raise Malformed(f"That is not a {error.errors()[0]['loc'][0]} of a leaderboard.") from None
    shown = None
    # The open daily table is on trust, so it leads with friends for those who have any there.
    if kind == Kind.DAILY and viewer and not {"scope", "page"} & asked.keys():
        among_friends = filters.model_copy(update={"scope": "friends"})
        theirs = standings(kind, among_friends, viewer)
        if any(place.name != viewer.username for place in theirs.entries):
            filters, shown = among_friends, theirs
    context = {
        "standings": shown or standings(kind, filters, viewer),
        "kind": kind,
        "kinds": Kind.choices,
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
            "tally": crowd_on(date, own, rules.EASY.max_guesses),
        }
    return render(request, "leaderboards/standings/page.html", context)


@require_safe
def after_daily(request: HttpRequest) -> HttpResponse:
    return render(request, "leaderboards/standings/after_daily.html")


@require_POST
def choose_visibility(request: HttpRequest) -> HttpResponse:
    shown = request.POST.get("shown") == "yes"
    user = players.require_member(request)
    membership.show_on_leaderboards(user, shown)
    if not shown:
        messages.success(request, "You are off the leaderboards.")
    elif user.barred_from_leaderboards:
        messages.info(request, "You will be back on the leaderboards once a moderator allows it.")
    else:
        messages.success(request, "You will be back on the leaderboards in a moment.")
    return go_back(request, "settings")
