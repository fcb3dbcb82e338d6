"""Why a guess cannot be the code, in the simplest terms that there are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.deduction.explainer import plain_step
from games.deduction.knowledge import Claim, Finding, Knowledge
from games.deduction.steps import Line, Rule, Step, lines_of
from games.rules import Clue, Variant, clue_for
from games.solver.position import Row

MOST_STEPS = 3


@dataclass(frozen=True)
class Objection:
    row: int
    """A row whose clue the guess does not fit."""
    would_earn: Clue
    """What that row would have earned, were the guess the code."""
    steps: tuple[Step, ...] = ()
    """A short way to the finding, if there is one."""
    finding: Finding | None = None
    """Of one cell or colour, which the guess goes against."""

    @property
    def rows(self) -> tuple[int, ...]:
        """These are enough by themselves."""
        return tuple(sorted({row for step in self.steps for row in step.rows} or {self.row}))


def objection_to(guess: str, variant: Variant, rows: Sequence[Row]) -> Objection | None:
    """None if the guess fits every row."""
    lines = lines_of(rows)
    earned = {number: clue_for(guess, code) for number, (code, _) in enumerate(rows, start=1)}
    broken = [line for line in lines if earned[line.number] != (line.dots, line.rings)]
    if not broken:
        return None
    singles = [[line] for line in broken]
    pairs = [[line, other] for line in broken[:2] for other in lines if other != line]
    for choices in singles, pairs:
        found = [
            Objection(some[0].number, earned[some[0].number], steps, finding)
            for some in choices
            for steps, finding in _against(guess, variant, some)
        ]
        if found:
            return min(found, key=lambda each: (len(each.steps), each.steps[-1].rule))
    return Objection(broken[0].number, earned[broken[0].number])


def _against(
    guess: str, variant: Variant, lines: list[Line]
) -> Iterator[tuple[tuple[Step, ...], Finding]]:
    known, steps = Knowledge.at_start(variant), list[Step]()
    while len(steps) < MOST_STEPS and (step := plain_step(known, lines, Rule.COMPARED)):
        steps.append(step)
        known = step.after
        if finding := _part_broken_by(guess, step.finding):
            yield tuple(steps), finding
            return


def _part_broken_by(guess: str, finding: Finding) -> Finding | None:
    for cell in finding.cells:
        if (guess[cell.place - 1] == cell.colour) != (finding.claim == Claim.AT):
            return Finding(finding.claim, cells=(cell,))
    for count in finding.counts:
        spare = guess.count(count.colour) - count.pegs
        is_too_few = spare < 0 and finding.claim in (Claim.AT_LEAST, Claim.EXACTLY)
        if is_too_few or (spare > 0 and finding.claim != Claim.AT_LEAST):
            return Finding(finding.claim, counts=(count,))
    return None
