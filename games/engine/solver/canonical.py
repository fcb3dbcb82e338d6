"""One name for all the sets of codes that differ only in the order of places and of colours."""

from functools import cache
from hashlib import blake2b
from itertools import permutations
from typing import NamedTuple

import numpy as np

from games.engine.solver.space import Codes, Space


class Canonical(NamedTuple):
    key: str
    places: list[int]
    """The set's own place for each canonical one."""
    colours: list[int]
    """The set's own colour for each canonical one."""

    def to_canonical(self, code: str) -> str:
        return "".join(str(self.colours.index(int(code[place]) - 1) + 1) for place in self.places)

    def from_canonical(self, code: str) -> str:
        own = [str(self.colours[int(digit) - 1] + 1) for digit in code]
        return "".join(own[self.places.index(place)] for place in range(len(code)))


def canonical(space: Space, codes: Codes) -> Canonical:
    """Tries each order of places, sorts the colours by where they occur, and keeps the lowest.

    Two sets with one key are always alike. Now and then, two that are alike get different keys.
    """
    orders = _orders(space.pegs)
    cells = space.digits[codes] + np.arange(space.pegs) * space.colours
    counts = np.bincount(cells.ravel(), minlength=space.pegs * space.colours)
    by_order = counts.reshape(space.pegs, space.colours)[orders]
    colours = np.lexsort(by_order.transpose(1, 0, 2), axis=-1)
    # What a colour in a place adds to a code's index, under each order.
    worth = space.place_values[orders.argsort(axis=1)][..., None] * colours.argsort(axis=1)[:, None]
    indexes = worth.reshape(len(orders), -1).take(cells.T, axis=1).sum(axis=1)
    sets = np.sort(indexes).astype(">u4")
    lowest, order = min((each.tobytes(), number) for number, each in enumerate(sets))
    key = blake2b(lowest, digest_size=8).hexdigest()
    return Canonical(key, orders[order].tolist(), colours[order].tolist())


@cache
def _orders(pegs: int) -> Codes:
    return np.array(list(permutations(range(pegs))))
