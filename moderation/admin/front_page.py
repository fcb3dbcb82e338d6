"""The admin's front page: what needs attention, then how the site is doing."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse

from accounts.players import require_member
from common.jobs import jobs
from games import days
from games.boards import modes
from games.boards.modes import Mode
from moderation import alerts, status
from moderation.admin import report_queue
from moderation.models import Report, Tally
from moderation.tallies import mondays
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
        viewer, findings = require_member(request), status.status_lines()
        alerts.mark_seen(viewer)
        tallies = list(Tally.objects.all())
        today = next(
            (t for t in tallies if (t.start, t.span) == (days.today(), Tally.Span.DAY)), None
        )
        people, rounds = charts(tallies)
        context |= {
            "troubles": [finding for finding in findings if finding.needs_attention],
            "in_order": [finding for finding in findings if not finding.needs_attention],
            "cases": report_queue.cases(viewer, QUEUE_LENGTH),
            "open_reports": Report.objects.for_eyes_of(viewer).open().count(),
            "today": today and todays_play(today),
            "counted_at": today and today.counted_at,
            "people_charts": people,
            "round_charts": rounds,
            "jobs": jobs(),
        }
    return admin.site.index(request, context)


@dataclass(frozen=True)
class Bar:
    monday: date
    value: int | None
    """This is None until the job has counted that week."""
    percent: int

    @property
    def short(self) -> str:
        """The value in about four characters, since eight bars must fit across a phone."""
        if self.value is None:
            return "–"
        for size, unit in (10**7, "M"), (10**4, "k"):
            if self.value >= size:
                return f"{self.value // (size // 10)}{unit}"
        return str(self.value)


@dataclass(frozen=True)
class Chart:
    title: str
    bars: list[Bar]


def charts(tallies: list[Tally]) -> tuple[list[Chart], list[Chart]]:
    """Returns the charts of people, and one of rounds for each mode, the busiest first."""
    weeks = {tally.start: tally for tally in tallies if tally.span == Tally.Span.WEEK}

    def chart(title: str, figure: Callable[[Tally], int]) -> Chart:
        values = {day: figure(weeks[day]) if day in weeks else None for day in mondays()}
        most = max(filter(None, values.values()), default=1)
        return Chart(title, [Bar(day, n, -(-100 * (n or 0) // most)) for day, n in values.items()])

    def of_mode(mode: str) -> Chart:
        return chart(str(modes.LABELS.get(mode, mode)), lambda week: week.rounds.get(mode, 0))

    played = sum((Counter[str](week.rounds) for week in weeks.values()), Counter[str]())
    people = [
        chart("Players", lambda week: week.players),
        chart("Returning players", lambda week: week.returning),
        chart("Sign-ups", lambda week: week.sign_ups),
    ]
    return people if weeks else [], [of_mode(mode) for mode, _ in played.most_common()]
