from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.console import Act, ConsoleAdmin
from accounts.players import require_member
from social import reports
from social.models import Phase, Report, Room, Seat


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


@admin.register(Room)
class RoomAdmin(ConsoleAdmin):
    list_display = ["code", "kind", "difficulty", "status", "players", "changed_at"]
    list_filter = ["status", "kind"]
    search_fields = ["=code", "=seats__player__user__username"]
    ordering = ["-changed_at"]
    fields = ["kind", "difficulty", "status", "players", "changed_at"]
    acts = [
        Act(
            "Close room",
            "Its round ends with no winner, and nobody can come back. This cannot be undone.",
            reports.close_room,
            lambda room: room.status != Phase.CLOSED,
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        return Room.objects.prefetch_related("seats__player__user")

    @admin.display
    def players(self, room: Room) -> str:
        return ", ".join(s.player.name for s in room.seats.all() if s.state == Seat.State.SEATED)
