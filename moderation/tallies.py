"""Counts play for the front page, so that the page itself never reads a result."""

from datetime import date

from django.db.models import Count, Exists, OuterRef
from django.utils import timezone

from accounts.models import Player, User
from games import days
from games.boards.models import Result
from moderation.models import Tally

WEEKS = 8
WEEK = 7 * days.DAY


def mondays() -> list[date]:
    """Returns the Mondays of the charted weeks, ending with this week's."""
    today = days.today()
    latest = today - today.weekday() * days.DAY
    return [latest - back * WEEK for back in reversed(range(WEEKS))]


def count(*, past_too: bool = False) -> None:
    """A finished week is counted once, so it stays as it was when guests and accounts go."""
    wanted = {(monday, Tally.Span.WEEK.value) for monday in mondays()}
    wanted.add((days.today(), Tally.Span.DAY.value))
    for tally in Tally.objects.all():
        if (tally.start, tally.span) not in wanted:
            tally.delete()
        elif days.date_at(tally.counted_at) >= tally.start + tally.span * days.DAY and not past_too:
            wanted.remove((tally.start, tally.span))
    for start, span in wanted:
        _count(start, span)


def _count(start: date, span: int) -> None:
    now = timezone.now()
    begins, ends = days.end_of(start - days.DAY), days.end_of(start + (span - 1) * days.DAY)
    results = Result.objects.filter(finished_at__gte=begins, finished_at__lt=ends)
    players = Player.objects.filter(pk__in=results.values("player"))
    earlier = Result.objects.filter(player=OuterRef("pk"), finished_at__lt=begins)
    figures = {
        "players": players.count(),
        "returning": players.filter(Exists(earlier)).count(),
        "sign_ups": User.objects.filter(date_joined__gte=begins, date_joined__lt=ends).count(),
        "rounds": dict(results.values_list("mode").annotate(Count("pk"))),
        "counted_at": now,
    }
    Tally.objects.update_or_create(start=start, span=span, defaults=figures)
