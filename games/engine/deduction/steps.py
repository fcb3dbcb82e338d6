"""A step is a reason, which is something to see in the rows, and a finding that follows from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple

from games.engine.deduction.knowledge import Cell, Count, Finding, Knowledge, cells_of
from games.engine.rules import Clue


class Rule(IntEnum):
    """The rules are numbered from the simplest, so the hardest of several is their `max`."""

    BLANK = 1
    NO_EXACT = 2
    COUNTS = 3
    ACCOUNTED = 4
    COMPARED = 5
    SUPPOSE = 6
    SEARCH = 7
    """Supposing within supposing: every way to go on is tried."""


class Why(Enum):
    """The forms that the rules take. A *mark* is a dot or a ring.

    Each comment says what a `Reason` of that form holds, beside its rows.
    """

    BLANK = Rule.BLANK, 1
    NO_DOTS = Rule.NO_EXACT, 1
    ONE_COLOUR = Rule.COUNTS, 1  # counts: the row's colour, and its dots
    ALL_MARKED = Rule.COUNTS, 2
    MARKS_EXPLAINED = Rule.COUNTS, 3  # counts: known pegs, which earn every mark
    MARKS_NEEDED = Rule.COUNTS, 4  # number: the marks, and the pegs that can earn one
    OTHERS_FALL_SHORT = Rule.COUNTS, 5  # colours: one; number: the most marks of the others
    TOO_FEW_MARKS = Rule.COUNTS, 6  # counts: a colour's pegs in the row; number: its most marks
    REST_KNOWN = Rule.COUNTS, 7  # number: the marks; counts: the code's other pegs
    ONLY_PLACES = Rule.COUNTS, 8  # counts: a colour's least, and the places left for it
    ALL_PLACED = Rule.COUNTS, 9  # counts: a colour's most, all of them placed
    CODE_FULL = Rule.COUNTS, 10  # counts: known pegs, which fill the code
    MUST_FILL = Rule.COUNTS, 11  # colours: one; number: the most places that the others fill
    DOTS_EXPLAINED = Rule.ACCOUNTED, 1  # cells: known pegs, which earn every dot
    DOTS_NEEDED = Rule.ACCOUNTED, 2  # number: the dots, and the pegs that can earn one
    NO_RINGS_FOR_WRONG = Rule.ACCOUNTED, 3  # cells: a peg of the row that is no dot
    NO_RINGS_FOR_KNOWN = Rule.ACCOUNTED, 4  # counts: known pegs
    DOTS_DIFFER = Rule.COMPARED, 1  # places: where the rows differ; number: the first's extra dots
    MARKS_DIFFER = Rule.COMPARED, 2  # counts: pegs gained (or lost, below 0); number: extra marks
    MARKS_TOGETHER = Rule.COMPARED, 3
    SUPPOSE = Rule.SUPPOSE, 1  # cells: what is supposed
    SEARCH = Rule.SEARCH, 1  # cells: what is supposed

    @property
    def rule(self) -> Rule:
        return self.value[0]


@dataclass(frozen=True)
class Reason:
    why: Why
    rows: tuple[int, ...] = ()
    """Empty if it needs only what earlier steps found."""
    number: int = 0
    colours: tuple[str, ...] = ()
    places: tuple[int, ...] = ()
    cells: tuple[Cell, ...] = ()
    counts: tuple[Count, ...] = ()


Inference = tuple[Reason, Finding | None]


@dataclass(frozen=True)
class Step:
    reason: Reason
    finding: Finding
    before: Knowledge
    after: Knowledge
    chain: tuple["Step", ...] = ()
    """For supposing: what would follow, up to the point where the rows cannot hold."""

    @property
    def rule(self) -> Rule:
        return self.reason.why.rule

    @property
    def rows(self) -> tuple[int, ...]:
        return self.reason.rows

    @property
    def removes(self) -> list[Cell]:
        return sorted(self.before.cells - self.after.cells)


@dataclass(frozen=True)
class Group:
    """Steps that a reader takes as one thought."""

    steps: tuple[Step, ...]

    @property
    def rule(self) -> Rule:
        return max(step.rule for step in self.steps)

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(sorted({row for step in self.steps for row in step.rows}))

    @property
    def removes(self) -> list[Cell]:
        return sorted(self.steps[0].before.cells - self.after.cells)

    @property
    def after(self) -> Knowledge:
        return self.steps[-1].after


STEPS_A_GROUP = 3


def grouped(steps: Iterable[Step]) -> list[Group]:
    """A step joins the one before while it needs no other row, and the group is short."""
    groups: list[Group] = []
    for step in steps:
        if groups and len(groups[-1].steps) < STEPS_A_GROUP and {*step.rows} <= {*groups[-1].rows}:
            groups[-1] = Group((*groups[-1].steps, step))
        else:
            groups.append(Group((step,)))
    return groups


class RowFacts(NamedTuple):
    """A row, with what the rules ask about it worked out once."""

    number: int
    cells: frozenset[Cell]
    colours: Counter[str]
    dots: int
    rings: int
    marks: int


def facts_of(rows: Sequence[tuple[str, Clue]]) -> list[RowFacts]:
    return [
        RowFacts(number, frozenset(cells_of(code)), Counter(sorted(code)), *clue, sum(clue))
        for number, (code, clue) in enumerate(rows, start=1)
    ]


def counts_of(pegs: dict[str, int]) -> tuple[Count, ...]:
    return tuple(Count(colour, count) for colour, count in sorted(pegs.items()) if count)
