"""A month of daily codes, with what one player made of each."""

import calendar
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import NotFound
from games import days
from games.boards.models import Board, Result
from games.daily.models import DailyCode

EARLIEST_MONTH = date(2000, 1, 1)


@dataclass
class Day:
    date: date
    is_today: bool
    is_archived: bool
    is_begun: bool
    result: Result | None


@dataclass
class Month:
    first: date
    weeks: list[list[Day | None]]
    earlier: date | None
    later: date | None

    @property
    def weekdays(self) -> list[date]:
        return calendar.Calendar().monthdatescalendar(self.first.year, self.first.month)[0]


def month_named(text: str, otherwise: date) -> date:
    """Parses a month such as 2026-12, and returns its first day."""
    with suppress(ValueError):
        first = date.fromisoformat(f"{text.strip() or f'{otherwise:%Y-%m}'}-01")
        if EARLIEST_MONTH <= first <= days.today():
            return first
    raise NotFound(_("The calendar has no such month."))


def daily_calendar(player: Player | None, first: date) -> Month:
    today = days.today()
    later = (first + 31 * days.DAY).replace(day=1)
    in_month = {"date__gte": first, "date__lt": later}
    archived = set(DailyCode.objects.archived().filter(**in_month).values_list("date", flat=True))
    boards = player.boards.filter(**in_month) if player else Board.objects.none()
    begun = set(boards.playing().exclude(started_at=None).values_list("date", flat=True))
    played = player.results.filter(set_aside=False, **in_month) if player else []
    results = {result.date: result for result in played}

    def describe(day: date) -> Day:
        return Day(day, day == today, day in archived, day in begun, results.get(day))

    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    has_earlier = DailyCode.objects.filter(date__lt=first).exists()
    return Month(
        first,
        [[describe(day) if day.month == first.month else None for day in week] for week in weeks],
        earlier=(first - days.DAY).replace(day=1) if has_earlier else None,
        later=later if later <= today else None,
    )
