"""The console's front page."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q
from django.http import HttpRequest
from django.template.response import TemplateResponse

from accounts.models import User
from accounts.players import require_member
from common.jobs import jobs
from games import days
from games.boards.models import Result
from games.boards.modes import Mode
from moderation.reports import queue
from moderation.reports.models import Report
from social.rooms.models import Room

QUEUE_LENGTH = 15


def todays_play() -> dict[str, int]:
    midnight = days.end_of(days.today() - days.DAY)
    rounds = Result.objects.filter(finished_at__gte=midnight).aggregate(
        rounds=Count("pk"),
        players=Count("player", distinct=True),
        dailies=Count("pk", filter=Q(mode=Mode.DAILY)),
    )
    return {
        **{f"{name} today": figure for name, figure in rounds.items()},
        "new members today": User.objects.filter(date_joined__gte=midnight).count(),
        "open rooms": Room.objects.open().count(),
    }


def front_page(request: HttpRequest) -> TemplateResponse:
    context: dict[str, Any] = {"title": "Moderation"}
    if request.user.has_perm("social.view_report"):
        visible = Report.objects.for_eyes_of(require_member(request))
        context |= {
            "reports": queue.cases(require_member(request), QUEUE_LENGTH),
            "open_reports": visible.open().count(),
            "today": todays_play(),
            "jobs": jobs(),
        }
    return admin.site.index(request, context)
