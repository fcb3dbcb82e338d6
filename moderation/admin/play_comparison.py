"""A member's play beside that of the site's other players, at each difficulty."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import mean, median
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from games import words
from games.boards.models import Result
from games.boards.modes import COUNTED_MODES
from games.engine import rules
from games.review.models import ENGINE

OWN_ROUNDS, SITE_ROUNDS = 100, 5000
FEWEST_TO_RANK = 10
PACE = ["won", "score", "seconds"]


class Figures(NamedTuple):
    cost: float | None
    luck: float | None
    seconds: float | None


MEASURES = [
    ("Cost a round, in guesses", "{:.2f}", "lower"),
    ("Luck, where 50 is usual", "{:.0f}", "higher"),
    ("Seconds a row", "{:.1f}", "lower"),
]


class ComparisonRow(NamedTuple):
    measure: str
    own: str
    usual: str
    rank: str


@dataclass(frozen=True)
class Comparison:
    level: str
    rounds: int
    others: int
    lines: list[ComparisonRow]


def compare(user: User) -> list[Comparison]:
    own = _by_player(Result.objects.filter(player__user=user), OWN_ROUNDS)
    site = _by_player(Result.objects.exclude(player__user=user), SITE_ROUNDS)
    comparisons = []
    for level in rules.DIFFICULTIES:
        for rounds in own[level].values():
            others = [_average(theirs) for theirs in site[level].values()]
            lines = [
                _line(measure, figure, [each[place] for each in others])
                for place, (measure, figure) in enumerate(
                    zip(MEASURES, _average(rounds), strict=True)
                )
            ]
            name = str(words.level_names()[level])
            comparisons.append(Comparison(name, len(rounds), len(others), lines))
    return comparisons


def _by_player(results: QuerySet[Result], most: int) -> dict[str, dict[object, list[Figures]]]:
    latest = results.filter(mode__in=COUNTED_MODES, assisted=False).order_by("-finished_at")[:most]
    reviewed = Result.objects.filter(pk__in=latest.values("pk"), board__review__engine=ENGINE)
    found: dict[str, dict[object, list[Figures]]] = defaultdict(lambda: defaultdict(list))
    for level, player, cost, luck, won, rows, seconds in reviewed.values_list(
        "difficulty", "player", "board__review__cost", "board__review__luck", *PACE
    ):
        # The clock starts at the first row, and a loss does not say how many rows it had.
        pace = seconds / (rows - 1) if won and rows > 1 else None
        found[level][player].append(Figures(cost, luck, pace))
    return found


def _average(rounds: list[Figures]) -> Figures:
    columns = ([f for f in column if f is not None] for column in zip(*rounds, strict=True))
    return Figures(*(mean(column) if column else None for column in columns))


def _line(
    measure: tuple[str, str, str], own: float | None, others: list[float | None]
) -> ComparisonRow:
    name, shape, direction = measure
    known = [figure for figure in others if figure is not None]
    rank = ""
    if own is not None and len(known) >= FEWEST_TO_RANK:
        passed = sum(own < each if direction == "lower" else own > each for each in known)
        rank = f"{direction} than {100 * passed // len(known)}%"
    usual = shape.format(median(known)) if known else "–"
    return ComparisonRow(name, "–" if own is None else shape.format(own), usual, rank)
