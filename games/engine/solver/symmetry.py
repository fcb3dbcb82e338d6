"""Leaves out each guess that is only a higher-numbered twin of another.

A relabelling of places and colours that changes no row changes no split either. So a guess
that it turns into a lower one cannot be the lowest of the best, and need not be tried.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations

import numpy as np

from games.engine.solver.position import Position
from games.engine.solver.space import Codes

Relabelling = tuple[tuple[int, ...], dict[int, int]]


def useful_guesses(position: Position) -> Codes:
    """Returns enough guesses for this position and for all that follow from it."""
    space = position.space
    guesses = space.codes
    # Every ruled-out colour scores the same nothing, so the lowest can stand for them all.
    ruled_out = np.flatnonzero(~space.colour_counts[position.possible].any(axis=0))
    for colour in ruled_out[1:] if space.repeats else []:
        guesses = guesses[space.colour_counts[guesses, colour] == 0]
    return guesses


def distinct_guesses(position: Position) -> Codes:
    space, guesses = position.space, useful_guesses(position)
    for places, colours in _relabellings(position):
        new_colour = np.array([colours.get(colour, colour) for colour in range(space.colours)])
        twins = new_colour[space.digits[guesses]] @ space.place_values[list(places)]
        guesses = guesses[guesses <= twins]
    return guesses


def _relabellings(position: Position) -> Iterator[Relabelling]:
    pegs = position.space.pegs
    rows = [[int(digit) - 1 for digit in guess] for guess, _ in position.rows]
    unused = [
        colour for colour in range(position.space.colours) if all(colour not in row for row in rows)
    ]
    for one, other in combinations(unused, 2):
        yield tuple(range(pegs)), {one: other, other: one}
    for places in _swaps(pegs):
        needed = {(row[place], row[places[place]]) for row in rows for place in range(pegs)}
        if len(colours := dict(needed)) == len(needed):
            yield places, colours


@cache
def _swaps(pegs: int) -> list[tuple[int, ...]]:
    """The ways to swap pairs of places. Longer cycles would leave out few more guesses."""
    orders = list(permutations(range(pegs)))[1:]
    return [order for order in orders if all(order[order[n]] == n for n in range(pegs))]
