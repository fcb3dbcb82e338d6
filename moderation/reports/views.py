from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import members, players
from common.redirects import go_back
from common.refusals import Refusal
from moderation.reports import service as reports
from moderation.reports.models import Report


@login_required
def report_player(request: HttpRequest, username: str) -> HttpResponse:
    target = members.find_member(username)
    context: dict[str, object] = {"target": target, "reasons": Report.Reason.choices}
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
