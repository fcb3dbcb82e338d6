"""All that a report's page shows, in a fixed number of queries."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count

from accounts.models import Block, Friendship, User
from moderation import contacts
from moderation.models import ABOUT_A_REPORT, DAYS_KEPT, ModerationEntry, Report, ReportQuerySet

SHOWN = 5
PLACES_SHOWN = 10
OTHERS_SHOWN = 20


@dataclass(frozen=True)
class Record:
    """The other reports by or about one member."""

    title: str
    filter: str
    counts: list[tuple[str, int]]
    latest: list[Report]


def report_details(viewer: User, report: Report) -> dict[str, Any]:
    visible = Report.objects.for_eyes_of(viewer).select_related("reporter", "target")
    others = visible.exclude(pk=report.pk)
    target, reporter = report.target, report.reporter
    found: dict[str, Any] = {
        "records": [
            record for user in (target, reporter) if user for record in _records(others, user)
        ]
    }
    if target:
        acts = ModerationEntry.objects.filter(target_id=target.pk).exclude(ABOUT_A_REPORT)
        found["also_open"] = others.open().filter(target=target).order_by("pk")[:OTHERS_SHOWN]
        found["earlier_acts"] = acts[:SHOWN]
    if target and reporter:
        places = contacts.between(reporter, target)
        found |= {
            "ties": _ties(reporter, target),
            "places": places[:PLACES_SHOWN],
            "more_places": len(places[PLACES_SHOWN:]),
            "days_kept": DAYS_KEPT,
        }
    return found


def in_writing(reporter: User, target: User) -> str:
    """Describes what passed between two members, to keep when the reporter is deleted."""
    names = {target.username: target.username, reporter.username: "The reporter"}
    blockers = Block.objects.between(reporter, target).values_list("blocker__username", flat=True)
    lines = [f"{names[name]} had blocked the other." for name in blockers]
    for place in contacts.between(reporter, target)[:PLACES_SHOWN]:
        sent = [
            f"{names[name]} sent " + ", ".join(f"{thing} × {times}" for thing, times in things)
            for name, things in place.by_sender
        ]
        where = f"{place.room or 'Outside any room'}, {place.day.day} {place.day:%b %Y}"
        lines.append(f"{where}: {'. '.join(sent) or 'Neither sent anything'}.")
    return "\n".join(lines)


def _records(reports: ReportQuerySet, user: User) -> list[Record]:
    records = []
    for word, field in ("About", "target"), ("By", "reporter"):
        theirs = reports.filter(**{field: user})
        counts = list(theirs.values_list("status").annotate(total=Count("pk")).order_by("status"))
        latest = list(theirs.order_by("-pk")[:SHOWN])
        records.append(Record(f"{word} {user}", f"{field}={user.pk}", counts, latest))
    return records


def _ties(reporter: User, target: User) -> list[str]:
    blocks = Block.objects.between(reporter, target).select_related("blocker", "blocked")
    are_friends = Friendship.objects.between(reporter, target).accepted().exists()
    ties = [f"{block}." for block in blocks]
    return ties or ["They are friends." if are_friends else "They are not friends."]
