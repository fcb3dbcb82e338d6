"""What players see of moderation: reporting, appealing and the announcement."""

from functools import cache
from typing import Any, Literal

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from ninja import Router

from accounts import members, players
from accounts.members import NameIn
from accounts.players import require_member
from common import browsers
from common.api import responses
from common.errors import Refusal
from common.rate_limits import address_of
from common.responses import redirect_back
from moderation.actions import announcements, appeals, reports
from moderation.middleware import suspension_in_words
from moderation.models import Announcement, Report
from social.clubs import clubs
from social.join_box import CODE_TRIES


@login_required
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    target = members.find_member(username)
    reasons = [(reason.value, reason.label) for reason in Report.COMPLAINTS]
    context: dict[str, object] = {"target": target, "reasons": reasons}
    if request.method != "POST":
        return render(request, "moderation/reports/report.html", context)
    try:
        reports.report(players.require_member(request), target, request.POST.get("reason", ""))
    except Refusal as refusal:
        context["problem"] = refusal.message
        return render(request, "moderation/reports/report.html", context, status=refusal.status)
    messages.success(
        request,
        _("Thank you. A moderator will look, and %(name)s is not told who asked.")
        % {"name": target},
    )
    return redirect_back(request, target.get_absolute_url())


@require_POST
def report_club(request: HttpRequest, code: str) -> HttpResponse:
    """Whoever holds a club's link can read its name, so they can report it."""
    user = require_member(request)
    CODE_TRIES.spend(address_of(request))
    reports.report_club(user, clubs.with_code(code))
    messages.success(request, _("Thank you. A moderator will look."))
    return redirect_back(request, "together")


@login_required
def appeal(request: HttpRequest) -> HttpResponse:
    user, problem, status = players.require_member(request), None, 200
    if request.method == "POST":
        try:
            appeals.appeal(user, request.POST.get("plea", ""))
            return redirect("appeal")
        except Refusal as refusal:
            problem, status = refusal.message, refusal.status
    context = {
        "suspension": suspension_in_words(user),
        "appeal": appeals.appeal_of(user),
        "pleas": Report.Plea.choices,
        "problem": problem,
    }
    return render(request, "moderation/reports/appeal.html", context, status=status)


router = Router(tags=["friends"])


class ReportIn(NameIn):
    reason: Literal["name", "cheating", "harassment"]


@router.post("/reports", response=responses(ReportIn))
def report(request: HttpRequest, body: ReportIn) -> ReportIn:
    reports.report(require_member(request), members.find_member(body.username), body.reason)
    return body


COOKIE = "announcement"


def announcement(request: HttpRequest) -> dict[str, Any]:
    """A context processor. It asks nothing of the database unless a page uses it."""

    def unread() -> Announcement | None:
        try:
            return _unread(request)
        except (OperationalError, InterfaceError):
            return None  # A page that needs nothing else from the database still opens.

    return {"announcement": cache(unread)}


def _unread(request: HttpRequest) -> Announcement | None:
    found = announcements.on_show()
    return found if found and str(found.pk) != request.COOKIES.get(COOKIE) else None


@require_safe
def current_announcement(request: HttpRequest) -> HttpResponse:
    """Returns the banner or nothing. Every visible page asks for it once a minute."""
    if not (found := _unread(request)):
        return HttpResponse()
    context = {"announcement": found, "folded": "folded" in request.GET}
    return HttpResponse(render_to_string("moderation/announcements/banner.html", context))


@require_POST
def dismiss_announcement(request: HttpRequest, pk: int) -> HttpResponse:
    """Uses a cookie, so that it also works for a visitor who has never played."""
    is_script = request.headers.get("Accept") == "application/json"
    response = HttpResponse(status=204) if is_script else redirect_back(request, "/")
    browsers.keep(response, COOKIE, str(pk))
    return response
