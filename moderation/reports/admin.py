from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.players import require_member
from moderation.console import Act, ConsoleAdmin
from moderation.reports import service as reports
from moderation.reports.models import Report


def is_open(report: Report) -> bool:
    return report.status == Report.Status.OPEN


@admin.register(Report)
class ReportAdmin(ConsoleAdmin):
    change_form_template = "admin/report.html"
    list_display = ["__str__", "source", "times", "evidence", "status", "created_at"]
    list_filter = ["status", "reason"]
    list_select_related = ["reporter", "target"]
    search_fields = ["target__username", "former_target", "reporter__username"]
    lookups = ["target"]
    ordering = ["-pk"]
    fields = ["about", "reason", "source", "times", "evidence", "status", "created_at"]
    acts = [
        Act(
            "Mark as handled",
            "It leaves the queue, and the reporter hears that you acted.",
            partial(reports.set_status, status=Report.Status.HANDLED),
            is_open,
        ),
        Act(
            "Dismiss",
            "It leaves the queue, and the reporter hears that there was nothing to act on.",
            partial(reports.set_status, status=Report.Status.DISMISSED),
            is_open,
        ),
        Act(
            "Reopen",
            "It returns to the queue.",
            partial(reports.set_status, status=Report.Status.OPEN),
            lambda report: not is_open(report),
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return Report.objects.for_eyes_of(require_member(request))
