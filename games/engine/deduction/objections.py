"""Why a guess cannot be the code, in one step if that will do."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.deduction.explainer import inferences
from games.engine.deduction.knowledge import Claim, Count, Finding, Knowledge
from games.engine.deduction.steps import Reason, Rule, facts_of
from games.engine.rules import Clue, Variant, clue_for
from games.engine.solver.position import Row


@dataclass(frozen=True)
class Objection:
    row: int
    """The first row whose clue the guess does not fit."""
    would_earn: Clue
    """What that row would have earned, were the guess the code."""
    reason: Reason | None = None
    finding: Finding | None = None
    """This is only the part of the finding that the guess goes against."""

    @property
    def rows(self) -> tuple[int, ...]:
        """The rows that are enough to rule the guess out."""
        return tuple(sorted(self.reason.rows)) if self.reason else (self.row,)


def objection_to(guess: str, variant: Variant, rows: Sequence[Row]) -> Objection | None:
    """Returns None if the guess fits every row."""
    misfits = [
        (number, earned)
        for number, (code, clue) in enumerate(rows, start=1)
        if (earned := clue_for(guess, code)) != clue
    ]
    if not misfits:
        return None
    for reason, finding in inferences(Knowledge.at_start(variant), facts_of(rows), Rule.COMPARED):
        if finding and (part := _part_broken_by(guess, finding)):
            return Objection(*misfits[0], reason, part)
    return Objection(*misfits[0])


def _part_broken_by(guess: str, finding: Finding) -> Finding | None:
    def is_broken(count: Count) -> bool:
        spare = guess.count(count.colour) - count.pegs
        is_too_few = spare < 0 and finding.claim in (Claim.AT_LEAST, Claim.EXACTLY)
        return is_too_few or (spare > 0 and finding.claim != Claim.AT_LEAST)

    for cell in finding.cells:
        if (guess[cell.place - 1] == cell.colour) != (finding.claim == Claim.AT):
            return Finding(finding.claim, cells=(cell,))
    counts = tuple(filter(is_broken, finding.counts))
    return Finding(finding.claim, counts=counts) if counts else None
