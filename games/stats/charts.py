"""The data behind the statistics page's charts."""

import math
from dataclasses import dataclass
from datetime import date

from django.db.models import Avg, Count, QuerySet
from django.db.models.functions import TruncDate

from games import days
from games.boards.models import Result

CHART_DAYS = 30
# The chart goes back no further than the day of this many rounds ago.
CHART_ROUNDS = 300
GRID_STEP = 200


@dataclass
class Point:
    day: date
    rounds: int
    average: int
    x: float
    y: float


@dataclass
class Chart:
    """Coordinates are percentages of the drawing, from its top left."""

    points: list[Point]
    top: int

    @property
    def middle(self) -> int:
        return self.top // 2


def points_chart(results: QuerySet[Result]) -> Chart:
    """The average of each of the latest days played."""
    times = results.order_by("-finished_at").values_list("finished_at", flat=True)
    if oldest := times[CHART_ROUNDS:].first():
        results = results.filter(finished_at__gte=days.end_of(days.date_at(oldest) - days.DAY))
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
    return Chart(points, top)
