"""Whether a player is getting better, and at what, from what their rounds cost."""

from collections import Counter
from dataclasses import dataclass
from math import ceil, floor, hypot
from statistics import fmean, stdev
from typing import Literal

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.text import Text
from games.boards.models import Guess
from games.engine import rules
from games.review.models import Review, Slip
from games.stats.summary import results_of

SHOWN = 20
LEAST_FOR_A_CHART = 3
LEAST_FOR_A_TREND = 10
SMALLEST_CHANGE = 0.1
PHASES = {"opening_cost": _("Opening"), "middle_cost": _("Middle"), "finish_cost": _("Finish")}

Trend = Literal["better", "same", "worse", ""]


@dataclass(frozen=True)
class Measure:
    label: Text
    average: float
    total: float
    trend: Trend


@dataclass(frozen=True)
class Column:
    """One round of the chart. Coordinates are percentages of the drawing, from its top left."""

    review: Review
    x: float
    parts: list[tuple[float, float]]
    """The top and height of each phase."""


@dataclass(frozen=True)
class Progress:
    reviews: list[Review]
    """These are the latest reviews, the oldest of them first."""

    @property
    def rounds_to_a_chart(self) -> int:
        return max(0, LEAST_FOR_A_CHART - len(self.reviews))

    @property
    def rounds_to_a_trend(self) -> int:
        return max(0, LEAST_FOR_A_TREND - len(self.reviews))

    @property
    def is_exact(self) -> bool:
        return all(review.is_exact for review in self.reviews)

    @property
    def overall(self) -> Measure:
        return self._measure("cost", _("Extra guesses a round"))

    @property
    def extra_guesses(self) -> int:
        """Adds up the phases as the page rounds them, so that its figures agree."""
        return sum(floor(phase.total + 0.5) for phase in self.phases)

    @property
    def phases(self) -> list[Measure]:
        return [self._measure(field, label) for field, label in PHASES.items()]

    @property
    def slips(self) -> list[Review]:
        """The rounds with the commonest slip, the latest first. A slip made once does not count."""
        counts = Counter(review.slip for review in reversed(self.reviews) if review.slip)
        commonest = [slip for slip, times in counts.most_common(1) if times > 1]
        return [review for review in reversed(self.reviews) if review.slip in commonest]

    @property
    def slip(self) -> Slip | None:
        return Slip(self.slips[0].slip) if self.slips else None

    @property
    def top(self) -> int:
        return max(1, ceil(max(self._costs("cost"))))

    @property
    def columns(self) -> list[Column]:
        columns = []
        for place, review in enumerate(self.reviews):
            top, parts = 100.0, []
            for field in PHASES:
                height = 100 * getattr(review, field) / self.top
                top -= height
                parts.append((round(top, 1), round(height, 1)))
            columns.append(Column(review, round(100 * (place + 0.15) / SHOWN, 2), parts))
        return columns

    def _costs(self, field: str) -> list[float]:
        return [getattr(review, field) for review in self.reviews]

    def _measure(self, field: str, label: Text) -> Measure:
        costs = self._costs(field)
        return Measure(
            label, fmean(costs), sum(costs), "" if self.rounds_to_a_trend else trend_of(costs)
        )


def trend_of(costs: list[float]) -> Trend:
    """Compares the later half with the earlier, and ignores a change that could be chance."""
    earlier, later = costs[: len(costs) // 2], costs[len(costs) // 2 :]
    change = fmean(later) - fmean(earlier)
    error = hypot(*(stdev(half) / len(half) ** 0.5 for half in (earlier, later)))
    if abs(change) < max(SMALLEST_CHANGE, 1.5 * error):
        return "same"
    return "better" if change < 0 else "worse"


def progress_of(player: Player | None, level: rules.Level) -> Progress:
    """Uses only unaided rounds played to the end, or giving up early would look like skill."""
    last_row = Guess.objects.filter(board=OuterRef("board"), turn=level.max_guesses)
    own_work = results_of(player).filter(
        Q(won=True) | Exists(last_row),
        difficulty=level.name,
        assisted=False,
        board__review__cost__isnull=False,
    )
    latest = own_work.select_related("board__review").order_by("-finished_at", "-pk")[:SHOWN]
    return Progress([result.board.review for result in latest][::-1])
