from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from games.days import DAY


class Streaks(NamedTuple):
    current: int
    best: int


def count_streaks(won_on: Mapping[date, bool], today: date, unfinished: date | None) -> Streaks:
    """Today, and an `unfinished` round of yesterday, are not yet missed."""
    run_ending_on: dict[date, int] = {}
    for day, won in sorted(won_on.items()):
        run_ending_on[day] = run_ending_on.get(day - DAY, 0) + 1 if won else 0
    last = today
    while last not in won_on and last in (today, unfinished):
        last -= DAY
    return Streaks(run_ending_on.get(last, 0), max(run_ending_on.values(), default=0))
