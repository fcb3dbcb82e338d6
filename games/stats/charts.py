"""The data behind the statistics page's charts."""

import math
from dataclasses import dataclass
from datetime import date

from django.db.models import Avg, Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import TruncDate

from games import days
from games.boards.models import Guess, Result

CHART_DAYS = 30


@dataclass
class Point:
    day: date
    rounds: int
    average: int
    x: float
    y: float


@dataclass
class Chart:
    """Places are percentages of the drawing, from its top left."""

    measure: str
    points: list[Point]
    top: int

    @property
    def middle(self) -> int:
        return self.top // 2


def points_chart(results: QuerySet[Result]) -> Chart:
    return _daily_averages(results, "points", "points", grid_step=200)


def skill_chart(results: QuerySet[Result]) -> Chart:
    """Of rounds played unaided and to their end, or one good guess would be a perfect round."""
    last_row = Guess.objects.filter(board=OuterRef("board"), turn=OuterRef("score") - 1)
    own_work = results.filter(
        Q(won=True) | Exists(last_row), assisted=False, board__review__skill__isnull=False
    )
    return _daily_averages(own_work, "skill", "board__review__skill", grid_step=100)


def _daily_averages(results: QuerySet[Result], measure: str, field: str, grid_step: int) -> Chart:
    """For each of the latest days played."""
    dated = results.annotate(day=TruncDate("finished_at", tzinfo=days.ZONE))
    by_day = dated.values("day").annotate(rounds=Count("pk"), average=Avg(field))
    rows = list(by_day.order_by("-day")[:CHART_DAYS])[::-1]
    highest = max((row["average"] for row in rows), default=0)
    top = grid_step * max(1, math.ceil(highest / grid_step))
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
    return Chart(measure, points, top)
