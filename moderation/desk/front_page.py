"""The console's front page: what needs attention, then how the site is doing."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse

from accounts.players import require_member
from common.jobs import jobs
from games import days
from games.boards.modes import Mode
from moderation.desk import health
from moderation.desk.charts import charts
from moderation.desk.models import Tally
from moderation.reports import queue
from moderation.reports.models import Report
from social.rooms.models import Room

QUEUE_LENGTH = 15


def todays_play(today: Tally) -> dict[str, int]:
    return {
        "rounds": sum(today.rounds.values()),
        "players": today.players,
        "dailies": today.rounds.get(Mode.DAILY, 0),
        "new members": today.sign_ups,
        "open rooms": Room.objects.open().count(),
    }


def front_page(request: HttpRequest) -> TemplateResponse:
    context: dict[str, Any] = {"title": "Moderation"}
    if request.user.has_perm("social.view_report"):
        viewer, findings = require_member(request), health.findings()
        tallies = list(Tally.objects.all())
        today = next(
            (t for t in tallies if (t.start, t.span) == (days.today(), Tally.Span.DAY)), None
        )
        people, rounds = charts(tallies)
        context |= {
            "troubles": [finding for finding in findings if finding.needs_attention],
            "in_order": [finding for finding in findings if not finding.needs_attention],
            "cases": queue.cases(viewer, QUEUE_LENGTH),
            "open_reports": Report.objects.for_eyes_of(viewer).open().count(),
            "today": today and todays_play(today),
            "counted_at": today and today.counted_at,
            "people_charts": people,
            "round_charts": rounds,
            "jobs": jobs(),
        }
    return admin.site.index(request, context)
