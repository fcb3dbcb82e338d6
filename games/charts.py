"""The data behind the statistics page's chart and calendar."""

import calendar
import math
from dataclasses import dataclass
from datetime import date

from django.db.models import Avg, Count, QuerySet
from django.db.models.functions import TruncDate

from games import days
from games.models import Mode, Result

CHART_DAYS = 30
GRID_STEP = 200


@dataclass
class Point:
    day: date
    rounds: int
    average: int
    x: float
    y: float


@dataclass
class PointsChart:
    """Places are percentages of the drawing, from its top left."""

    points: list[Point]
    top: int

    @property
    def middle(self) -> int:
        return self.top // 2


def points_chart(results: QuerySet[Result]) -> PointsChart:
    """The average points a round on each of the latest days played."""
    dated = results.annotate(day=TruncDate("finished_at", tzinfo=days.ZONE))
    by_day = dated.values("day").annotate(rounds=Count("pk"), average=Avg("points"))
    rows = list(by_day.order_by("-day")[:CHART_DAYS])[::-1]
    highest = max((row["average"] for row in rows), default=0)
    top = GRID_STEP * max(1, math.ceil(highest / GRID_STEP))
    points = [
        Point(
            row["day"],
            row["rounds"],
            round(row["average"]),
            x=round(100 * (index + 0.5) / len(rows), 1),
            y=round(100 - 100 * row["average"] / top, 1),
        )
        for index, row in enumerate(rows)
    ]
    return PointsChart(points, top)


@dataclass
class Month:
    first: date
    weeks: list[list[tuple[date | None, Result | None]]]
    earlier: date
    later: date | None


def daily_calendar(results: QuerySet[Result], first: date) -> Month:
    weeks = calendar.Calendar().monthdatescalendar(first.year, first.month)
    dailies = results.filter(mode=Mode.DAILY, date__range=(weeks[0][0], weeks[-1][-1]))
    played = {result.date: result for result in dailies}
    later = (first + 31 * days.DAY).replace(day=1)
    return Month(
        first,
        [
            [(day, played.get(day)) if day.month == first.month else (None, None) for day in week]
            for week in weeks
        ],
        earlier=(first - days.DAY).replace(day=1),
        later=later if later <= days.today() else None,
    )
