"""Records, worked out from the stored results. Only unassisted Daily and Unlimited wins set one."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, Max, Min, Q, QuerySet, RowRange, Window
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field

from accounts.models import Player
from common.text import Text
from games.boards.models import Result
from games.boards.modes import RANKED_MODES
from games.engine import rules

STEPS_DRAWN = 5


@dataclass(frozen=True)
class Measure:
    name: str
    best: str
    """Its name among the API's `bests`."""
    label: Text


POINTS = Measure("points", "most_points", _("Most points"))
GUESSES = Measure("guesses", "fewest_guesses", _("Fewest guesses"))
SECONDS = Measure("seconds", "fastest", _("Fastest time"))
MEASURES = [POINTS, GUESSES, SECONDS]


class RecordStep(BaseModel):
    value: int
    at: datetime.datetime
    board: UUID


class Bests(BaseModel):
    most_points: int | None = None
    fewest_guesses: int | None = None
    fastest: int | None = None


class Records(BaseModel):
    """Each list holds every round that beat the record before it, the oldest first."""

    points: list[RecordStep] = Field(default_factory=list)
    guesses: list[RecordStep] = Field(default_factory=list)
    seconds: list[RecordStep] = Field(default_factory=list)

    def steps(self, measure: Measure) -> list[RecordStep]:
        steps: list[RecordStep] = getattr(self, measure.name)
        return steps

    @property
    def drawn(self) -> list[tuple[Measure, list[RecordStep]]]:
        return [(each, self.steps(each)[-STEPS_DRAWN:]) for each in MEASURES if self.steps(each)]

    @property
    def bests(self) -> Bests:
        return Bests(**{measure.best: steps[-1].value for measure, steps in self.drawn})


def wins_of(player: Player | UUID | None) -> QuerySet[Result]:
    """The results that can set a record."""
    counted = Result.objects.filter(voided=False, set_aside=False, mode__in=RANKED_MODES)
    return counted.filter(player=player, won=True, assisted=False) if player else counted.none()


def by_level(wins: QuerySet[Result]) -> dict[str, Records]:
    """Returns the records for each difficulty, and for each custom board with a win."""
    found = records_among(wins)
    return {
        name: found.get(name, Records())
        for name in rules.LEVELS
        if name in found or name in rules.DIFFICULTIES
    }


def best_rush(player: Player | None) -> int | None:
    return player.rushes.aggregate(most=Max("solved"))["most"] if player else None


def records_among(wins: QuerySet[Result]) -> dict[str, Records]:
    found = defaultdict[str, Records](Records)
    for result in improvements(wins):
        for measure in MEASURES:
            steps, value = found[result.difficulty].steps(measure), value_of(result, measure)
            if value is not None and (not steps or shortfall(measure, value, steps[-1].value) < 0):
                steps.append(RecordStep(value=value, at=result.finished_at, board=result.board_id))
    return dict(found)


def value_of(result: Result, measure: Measure) -> int | None:
    if measure == SECONDS:
        # The clock starts with the first guess, so a first-guess win takes no time.
        return result.seconds if result.score > 1 else None
    return result.points if measure == POINTS else result.score


def shortfall(measure: Measure, value: int, record: int) -> int:
    """How far a value is from the record. It is negative if it beats the record."""
    return record - value if measure == POINTS else value - record


def improvements(wins: QuerySet[Result]) -> QuerySet[Result]:
    """Leaves the many wins that improved on nothing in the database."""

    def so_far(best: Max | Min) -> Window:
        earlier = RowRange(start=None, end=-1)
        return Window(best, "difficulty", order_by=["finished_at", "pk"], frame=earlier)

    compared = wins.alias(
        most=so_far(Max("points")),
        fewest=so_far(Min("score")),
        fastest=so_far(Min("seconds", filter=Q(score__gt=1))),
    )
    return compared.filter(
        Q(fastest=None)
        | Q(points__gt=F("most"))
        | Q(score__lt=F("fewest"))
        | Q(seconds__lt=F("fastest"))
    ).order_by("finished_at", "pk")
