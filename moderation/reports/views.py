from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import members, players
from common.redirects import go_back
from common.refusals import Refusal
from moderation.members.middleware import suspension_in_words
from moderation.reports import appeals
from moderation.reports import service as reports
from moderation.reports.models import Report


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
    return go_back(request, target.get_absolute_url())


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
