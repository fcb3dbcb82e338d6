"""A round's review in a few figures, which progress and the leaderboards can query."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.solver.review import FEW_CODES, RowReview

OPENING_ROWS = 2


class Totals(NamedTuple):
    cost: float
    opening_cost: float
    middle_cost: float
    finish_cost: float
    is_exact: bool
    slip: str


def totals_of(rows: Sequence[RowReview]) -> Totals:
    stages = {"opening": 0.0, "middle": 0.0, "finish": 0.0}
    for row in rows:
        stages[_stage_of(row)] += row.likely_cost
    worst = costliest_slip(rows)
    return Totals(
        cost=sum(row.likely_cost for row in rows),
        opening_cost=stages["opening"],
        middle_cost=stages["middle"],
        finish_cost=stages["finish"],
        is_exact=all(row.cost is not None for row in rows),
        slip=(worst and worst.slip) or "",
    )


def costliest_slip(rows: Sequence[RowReview]) -> RowReview | None:
    return max((row for row in rows if row.slip), key=lambda row: row.likely_cost, default=None)


def _stage_of(row: RowReview) -> str:
    if row.before <= FEW_CODES:
        return "finish"
    return "opening" if row.turn <= OPENING_ROWS else "middle"
