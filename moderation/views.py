"""What players see of moderation: reports, warnings, appeals and the announcement."""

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

from accounts import members, notices, players
from accounts.members import NameIn
from accounts.models import User
from accounts.players import require_member
from accounts.signin.forms import SetPasswordForm
from common import browsers
from common.api import responses
from common.errors import Refusal
from common.rate_limits import address_of
from common.responses import local_url_or, redirect_back
from moderation.actions import announcements, appeals, notice_kinds, password_links, reports
from moderation.actions.members import acknowledge_warning, latest_warning
from moderation.middleware import suspension_in_words
from moderation.models import Announcement, Report
from social.clubs import clubs
from social.join_box import CODE_TRIES


def _report(request: HttpRequest, target: User, reason: str) -> None:
    if user := players.member(request):
        reports.report(user, target, reason)
    else:
        reports.report_as_guest(address_of(request), target, reason)


def report_player(request: HttpRequest, username: str) -> HttpResponse:
    target = members.find_member(username)
    reasons = [(reason.value, reason.label) for reason in Report.COMPLAINTS]
    context: dict[str, object] = {"target": target, "reasons": reasons}
    if request.method != "POST":
        return render(request, "moderation/reports/report.html", context)
    try:
        _report(request, target, request.POST.get("reason", ""))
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
    CODE_TRIES.spend(address_of(request))
    if user := players.member(request):
        reports.report_club(user, clubs.with_code(code))
    else:
        reports.report_as_guest(address_of(request), clubs.with_code(code))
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


@login_required
def warning(request: HttpRequest) -> HttpResponse:
    user = require_member(request)
    if request.method == "POST":
        acknowledge_warning(user, request.POST.get("warning", ""))
        return redirect_back(request, "/")
    if not user.warning:
        return redirect(local_url_or(request.GET.get("next", ""), "/"))
    notices.take_back(user, notice_kinds.WARNED)  # It was only to bring an open page here.
    return render(request, "moderation/reports/warning.html", {"warning": latest_warning(user)})


def password_link(request: HttpRequest, entry: int, signature: str) -> HttpResponse:
    user = password_links.member_for(entry, signature)
    form = SetPasswordForm(data=request.POST if request.method == "POST" else None, user=user)
    if form.is_valid():
        password_links.use(entry, signature, form.cleaned_data["password1"])
        messages.success(request, _("Your password is set. Sign in as %(name)s.") % {"name": user})
        return redirect("account_login")
    return render(request, "moderation/password_link.html", {"form": form, "member": user})


router = Router(tags=["friends"])


class ReportIn(NameIn):
    reason: Literal["name", "cheating", "harassment"]


@router.post("/reports", response=responses(ReportIn))
def report(request: HttpRequest, body: ReportIn) -> ReportIn:
    """A guest can report only a name."""
    _report(request, members.find_member(body.username), body.reason)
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
