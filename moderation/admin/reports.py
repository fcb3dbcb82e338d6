from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Case, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts.players import require_member
from common.errors import Refusal
from moderation.actions import reports, verdicts
from moderation.actions.members import standing_of
from moderation.actions.verdicts import VERDICTS
from moderation.admin import forms, report_queue
from moderation.admin.base import Act, ModerationAdmin
from moderation.admin.forms import ReasonForm, SuspensionForm
from moderation.admin.report_details import report_details
from moderation.models import Report

REOPEN = Act(
    "Reopen",
    "It returns to the queue.",
    partial(reports.set_status, status=Report.Status.OPEN),
    lambda report: not report.is_open,
)


def page_of(report: Report, view: str = "change", *more: str) -> str:
    return reverse(f"admin:social_report_{view}", args=[report.pk, *more])


@admin.register(Report)
class ReportAdmin(ModerationAdmin):
    change_form_template = "admin/report.html"
    change_list_template = "admin/list_in_words.html"
    list_display = ["__str__", "status", "sent_by", "created_at"]
    list_filter = ["status", "reason"]
    search_fields = [
        "target__username",
        "target__former_name",
        "name",
        "former_target",
        "reporter__username",
        "reporter__former_name",
    ]
    lookups = ["target", "reporter"]
    # The open ones first, with those about one member together.
    ordering = [Case(When(status=Report.Status.OPEN, then="target")).asc(nulls_last=True), "-pk"]
    fields = ["status"]
    acts = [
        Act(
            "Mark as handled",
            "It leaves the queue, and the reporter hears that you acted.",
            partial(reports.set_status, status=Report.Status.HANDLED),
        ),
        Act(
            "Dismiss",
            "It leaves the queue, and the reporter hears that there was nothing to act on.",
            partial(reports.set_status, status=Report.Status.DISMISSED),
        ),
        REOPEN,
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        visible = Report.objects.for_eyes_of(require_member(request))
        return visible.select_related("reporter", "target")

    @admin.display(description="from")
    def sent_by(self, report: Report) -> str:
        return f"from {report.source}" + (f", {report.times} times" if report.times > 1 else "")

    def buttons(self, request: HttpRequest, item: Report) -> list[tuple[str, str]]:
        if not self.acts_for(request):
            return []
        if item.is_open:
            fitting = [verdict for verdict in VERDICTS.values() if verdict.fits(item)]
            return [(each.label, page_of(item, "decide", each.slug)) for each in fitting]
        if item.decision:
            return [(f"Undo: {VERDICTS[item.decision['verdict']].label}", page_of(item, "undo"))]
        return [(REOPEN.label, self.confirmation_url(REOPEN, [item.pk]))]

    def page_context(self, request: HttpRequest, item: Report) -> dict[str, Any]:
        viewer = require_member(request)
        return report_details(viewer, item) | {
            "standing": item.target and standing_of(item.target),
            "next_report": report_queue.skip_from(viewer, item),
        }

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/decide/<slug:slug>/", guard(self.decide), name="social_report_decide"),
            path("<int:pk>/undo/", guard(self.undo), name="social_report_undo"),
            *super().get_urls(),
        ]

    def decide(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        report, moderator = self._find(request, pk), require_member(request)
        if not (verdict := VERDICTS.get(slug)):
            raise Http404
        asking = SuspensionForm if isinstance(verdict, verdicts.Suspend) else ReasonForm
        form = asking(request.POST or None, usual=forms.reasons_for(report, verdict))
        if not form.is_valid():
            closing = report.alike().open().select_related("reporter", "target").order_by("pk")
            names = [f"{each}, from {each.source}" for each in closing]
            return self.ask(request, verdict.label, verdict.effect, names, form, page_of(report))
        try:
            verdicts.give(moderator, report, verdict, **form.cleaned_data)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(page_of(report))
        done = 'Decided “{}”: {}. <a href="{}">Undo</a>'
        messages.success(request, format_html(done, report, verdict.label, page_of(report, "undo")))
        following = report_queue.next_after(moderator, report)
        return redirect(page_of(following) if following else "admin:index")

    def undo(self, request: HttpRequest, pk: int) -> HttpResponse:
        report = self._find(request, pk)
        form = ReasonForm(request.POST or None, usual=forms.FOR_UNDOING)
        if report.decision and not form.is_valid():
            verdict = VERDICTS[report.decision["verdict"]]
            effect = f"{verdict.undoing} The report returns to the queue.".strip()
            return self.ask(request, "Undo", effect, [str(report)], form, page_of(report))
        if not report.decision:
            messages.error(request, "There is nothing to undo.")
            return redirect(page_of(report))
        try:
            verdicts.undo(require_member(request), report, **form.cleaned_data)
            messages.success(request, "Undone, and logged.")
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect(page_of(report))

    def _find(self, request: HttpRequest, pk: int) -> Report:
        if not self.acts_for(request):
            raise PermissionDenied
        return get_object_or_404(self.get_queryset(request), pk=pk)
