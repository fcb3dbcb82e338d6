from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import access, members, notices
from accounts.players import ensure_player, member, require_member
from common.errors import Conflict, Malformed
from common.responses import redirect_back
from games.engine import rules
from social.matches import matches, results
from social.matches.models import Match

ON_A_PAGE = 20


@require_safe
def own_matches(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {}
    if user := member(request):
        found = Match.objects.of(user).with_details().order_by("-created_at", "pk")
        page = Paginator(found, ON_A_PAGE).get_page(request.GET.get("page"))
        context = {"page": page, "matches": [results.describe(each, user) for each in page]}
    return render(request, "social/matches/matches.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_match(request: HttpRequest) -> HttpResponse:
    user = require_member(request)
    if request.method == "POST":
        friend = members.find_member(request.POST.get("username", ""))
        level = rules.DIFFICULTIES.get(request.POST.get("difficulty", "easy"))
        length = {str(each): each for each in matches.LENGTHS}.get(request.POST.get("codes", "3"))
        if level is None or length is None:
            raise Malformed(_("One of those choices is not on offer. Go back and choose again."))
        return redirect(matches.create(user, friend, level, length))
    friends = access.friends_of(user).order_by(Lower("username"))
    context = {
        "friends": friends,
        "chosen": friends.filter(username=request.GET.get("with", "").replace("\0", "")).first(),
        "difficulties": rules.DIFFICULTIES.values(),
        "lengths": matches.LENGTHS,
    }
    return render(request, "social/matches/new.html", context)


@require_safe
@login_required
def match(request: HttpRequest, match_id: UUID) -> HttpResponse:
    user, player = require_member(request), ensure_player(request)
    found = matches.find(match_id, user)
    notices.looked_at(player, found.get_absolute_url())
    seen, rival = results.describe(found, user), found.rival_of(user)
    codes = results.finished_codes(found, user)
    context = {
        "match": seen,
        "friend": rival if rival and access.are_friends(user, rival) else None,
        "codes": codes,
        "next_number": len(codes) + 1,
        "has_begun": matches.has_begun(found, user),
        "own_total": sum(each.you or 0 for each in seen.rounds),
        "rival_total": sum(each.rival or 0 for each in seen.rounds),
        "judgement": seen.outcome and results.judge(codes, player),
        "record": rival and results.head_to_head(user, rival),
        "is_voided": results.is_voided(found),
    }
    return render(request, "social/matches/match.html", context)


@require_POST
@login_required
def play(request: HttpRequest, match_id: UUID) -> HttpResponse:
    with suppress(Conflict):  # The match's own page says why there is nothing to play.
        leg = matches.open_leg(match_id, ensure_player(request))
        return redirect("match_code", match_id, leg.number)
    return redirect("match", match_id)


@require_POST
@login_required
def decline(request: HttpRequest, match_id: UUID) -> HttpResponse:
    matches.decline(match_id, require_member(request))
    return redirect_back(request, "matches")


@require_safe
@login_required
def code(request: HttpRequest, match_id: UUID, number: int) -> HttpResponse:
    user = require_member(request)
    found = matches.find(match_id, user)
    table, seen = matches.page_state(found, user, number), results.describe(found, user)
    context = {
        "match": seen,
        "number": number,
        "round": seen.rounds[number - 1],
        "table": table,
        "state": table.model_dump(mode="json"),
    }
    return render(request, "social/matches/code.html", context)
