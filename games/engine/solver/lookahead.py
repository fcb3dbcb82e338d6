"""Good play where perfect play is out of reach: only the most promising guesses are played out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from games.engine.solver.exact import Budget, Plan, Search
from games.engine.solver.position import Position
from games.engine.solver.splits import group_sizes
from games.engine.solver.symmetry import distinct_guesses

FEW_CODES = 50
ENDGAME_WIDTH = 8


def shortlist(position: Position, length: int, budget: Budget) -> list[str]:
    """Ranks guesses by the sizes of their groups, and keeps one for each set of sizes."""
    space, guesses = position.space, distinct_guesses(position)
    budget.spend(2000 + len(guesses) * (len(position) + 200) // 1000)
    likely = _likely_totals(len(position))
    # The last row of sizes is the win, which leaves nothing to do.
    totals = np.concatenate(
        [
            likely.take(sizes[:-1]).sum(axis=0)
            for sizes in group_sizes(space, guesses, position.possible)
        ]
    )
    values, firsts = np.unique(totals, return_index=True)
    firsts = firsts[values < likely[-1]]
    return [space.text(guess) for guess in guesses[firsts[:length]]]


def likely_cost(position: Position, guess: str, better: str) -> float:
    """An estimate of how many more guesses the round takes after one guess than after the other."""
    if len(position.split(guess)) == 1 and not position.allows(guess):
        return 1
    likely, pegs = _likely_totals(len(position)), position.space.pegs
    own, other = (
        sum(int(likely[size]) for clue, size in position.split(code).items() if clue.exact < pegs)
        for code in (guess, better)
    )
    return max(0, own - other) / 1000 / len(position)


def _likely_totals(most: int) -> NDArray[np.int64]:
    """Estimates the total for each size of group, in thousandths. It is only used to rank."""
    sizes = np.arange(most + 1)
    totals = np.maximum(2 * sizes - 1, sizes * (1.2 + 0.375 * np.log(np.maximum(sizes, 1))))
    totals[:2] = 0, 1
    return np.array(np.rint(1000 * totals), dtype=np.int64)


def plan(position: Position, widths: Sequence[int], budget: Budget) -> Plan:
    """Tries `widths[0]` guesses here, `widths[1]` after each of them, and so on; then one."""
    if len(position) <= FEW_CODES:
        return Search(position, budget, width=ENDGAME_WIDTH).best()
    guesses = shortlist(position, widths[0] if widths else 1, budget)
    return min(Plan(total_after(position, guess, widths[1:], budget), guess) for guess in guesses)


def total_after(position: Position, guess: str, widths: Sequence[int], budget: Budget) -> int:
    outcomes = position.outcomes(guess).values()
    budget.spend(100 * len(outcomes))
    return len(position) + sum(plan(outcome, widths, budget).total for outcome in outcomes)


def least_work(position: Position) -> int:
    """To play out one guess, each possible code is scored against most guesses."""
    return len(position) * len(position.space.codes) // 300
