"""The open reports, one line for each member, and which to judge next."""

from dataclasses import dataclass
from datetime import datetime

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Count, Min

from accounts.models import User
from moderation.models import Report


@dataclass(frozen=True)
class Case:
    about: str
    reasons: list[str]
    reports: int
    first_report: int
    since: datetime

    def __str__(self) -> str:
        return f"{self.about}: {', '.join(sorted(self.reasons))}"


def cases(viewer: User, most: int) -> list[Case]:
    """Groups the open reports by member, the longest waiting first."""
    waiting = Report.objects.for_eyes_of(viewer).open()
    grouped = waiting.values_list("target__username", "former_target").annotate(
        reasons=ArrayAgg("reason", distinct=True),
        reports=Count("pk"),
        first=Min("pk"),
        since=Min("created_at"),
    )
    return [
        Case(name or f"{former} (deleted)", *figures)
        for name, former, *figures in grouped.order_by("first")[:most]
    ]


def next_after(viewer: User, report: Report) -> Report | None:
    """Returns another report about the same member, or else the longest waiting."""
    waiting = Report.objects.for_eyes_of(viewer).open().order_by("pk")
    return waiting.filter(target=report.target_id).first() or waiting.first()


def skip_from(viewer: User, report: Report) -> Report | None:
    """Returns the next report that this one's verdict would not close, wrapping at the end."""
    waiting = Report.objects.for_eyes_of(viewer).open().order_by("pk")
    firsts = waiting.values("target", "reason").annotate(first=Min("pk")).order_by().values("first")
    others = waiting.filter(pk__in=firsts).exclude(pk__in=report.alike())
    return others.filter(pk__gt=report.pk).first() or others.first()
