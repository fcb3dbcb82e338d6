"""The best guess among all codes. Ties go to a code that may be the secret, then to the lowest."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from games.engine.solver.position import Position, cached_by_position
from games.engine.solver.space import Codes
from games.engine.solver.splits import Sizes, group_sizes
from games.engine.solver.symmetry import distinct_guesses

Costs = NDArray[np.int64]
Strategy = Callable[[Sizes], Costs]
"""Gives each guess a cost from the sizes of its groups. The lowest is best."""


def smallest_expected_size(sizes: Sizes) -> Costs:
    costs: Costs = np.square(sizes, dtype=f"u{2 * sizes.itemsize}").sum(axis=0, dtype=np.int64)
    return costs


def best_guess(position: Position, strategy: Strategy = smallest_expected_size) -> str:
    is_opening = len(position.rows) <= 1
    return (_search_opening if is_opening else _search)(position, strategy)


def _search(position: Position, strategy: Strategy) -> str:
    pegs = position.space.pegs
    if len(position) <= (pegs + 1) * (pegs + 2) // 2:
        # With no more codes than clues, one of them may tell all apart. Nothing beats that.
        for code in position.codes():
            if len(position.split(code)) == len(position):
                return code
    return _best_among(distinct_guesses(position), position, strategy)


_search_opening = cached_by_position(_search)


def _best_among(guesses: Codes, position: Position, strategy: Strategy) -> str:
    space, possible = position.space, position.possible
    costs = np.concatenate([strategy(sizes) for sizes in group_sizes(space, guesses, possible)])
    best = guesses[costs == costs.min()]
    may_win = best[np.isin(best, possible)]
    return space.text(may_win[0] if len(may_win) else best[0])
