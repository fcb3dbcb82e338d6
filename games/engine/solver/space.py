"""Every code of one shape. A code is known by its index: its digits, with the colours as base."""

from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from games.engine.rules import COLOURS as COLOUR_NAMES

COLOURS = len(COLOUR_NAMES)
# This holds the three difficulties, 3 MB in all, beside the largest custom board.
KEPT_BYTES = 24_000_000

Codes = NDArray[np.intp]
Counts = NDArray[np.uint8]


def all_rows(pegs: int, colours: int = COLOURS) -> Counts:
    return np.indices([colours] * pegs, dtype=np.uint8).reshape(pegs, colours**pegs).T.copy()


class Space:
    """Holds tables from which a clue takes three small look-ups.

    The pegs in the right place are those of the front half plus those of the back half. The matches
    of either kind depend only on how many of each colour the two codes hold, which is called their
    mix.
    """

    def __init__(self, pegs: int, colours: int = COLOURS, repeats: bool = True) -> None:
        self.pegs, self.colours, self.repeats = pegs, colours, repeats
        self.digits = all_rows(pegs, colours)
        self.codes: Codes = np.arange(len(self.digits))
        self.place_values: Codes = colours ** np.arange(pegs)[::-1]

        back_pegs = pegs // 2
        self.front, self.back = np.divmod(self.codes, colours**back_pegs)
        self.front_exact = _same_places(pegs - back_pegs, colours)
        self.back_exact = _same_places(back_pegs, colours)

        self.colour_counts = (self.digits[:, :, None] == np.arange(colours)).sum(1, dtype=np.uint8)
        mix_numbers = self.colour_counts @ (pegs + 1) ** np.arange(colours)
        _, examples, self.mix = np.unique(mix_numbers, return_index=True, return_inverse=True)
        mixes = self.colour_counts[examples]
        self.matches: Counts = np.minimum(mixes[:, None], mixes).sum(2, dtype=np.uint8)
        if not repeats:
            self.codes = self.codes[self.colour_counts.max(axis=1) == 1]

    def size_in_bytes(self) -> int:
        return sum(each.nbytes for each in vars(self).values() if isinstance(each, np.ndarray))

    def index(self, code: str) -> int:
        return int(np.array([int(digit) - 1 for digit in code]) @ self.place_values)

    def text(self, index: int) -> str:
        return "".join(str(digit + 1) for digit in self.digits[index])

    def clues(self, guess: str, secrets: Codes) -> tuple[Counts, Counts]:
        """The exact and the misplaced count that the guess would earn from each secret."""
        code = self.index(guess)
        exact = self.front_exact[self.front[code]][self.front[secrets]]
        exact += self.back_exact[self.back[code]][self.back[secrets]]
        return exact, self.matches[self.mix[code]][self.mix[secrets]] - exact


def _same_places(pegs: int, colours: int) -> Counts:
    rows = all_rows(pegs, colours)
    same: Counts = (rows[:, None] == rows).sum(2, dtype=np.uint8)
    return same


def space_of(pegs: int, colours: int = COLOURS, repeats: bool = True) -> Space:
    return _kept_space(pegs, colours, repeats)


@cached(LRUCache(KEPT_BYTES, getsizeof=Space.size_in_bytes), lock=Lock())
def _kept_space(pegs: int, colours: int, repeats: bool) -> Space:
    return Space(pegs, colours, repeats)
