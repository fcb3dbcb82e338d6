"""How many guesses at once split the possible codes into groups, one group for each clue."""

from collections.abc import Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from games.engine.solver.space import Codes, Counts, Space

Sizes = NDArray[np.uint16 | np.uint32]
Bits = NDArray[np.uint64]

# A batch's arrays then stay in the processor's cache.
WORDS_A_BATCH = 16384


def group_sizes(space: Space, guesses: Codes, possible: Codes) -> Iterator[Sizes]:
    """In batches, each with a row for each clue and a column for each guess.

    A set of possible codes is a row of bits, so one AND and one bit count do for 64 of them.
    """
    fronts, front_of = _bit_sets(space.front_exact, space.front, guesses, possible)
    backs, back_of = _bit_sets(space.back_exact, space.back, guesses, possible)
    mixes, mix_of = _bit_sets(space.matches, space.mix, guesses, possible)
    wide_enough = np.uint16 if len(possible) < 2**16 else np.uint32
    words = mixes[0].shape[0]
    step = max(1, WORDS_A_BATCH // words)
    for start in range(0, len(guesses), step):
        batch = slice(start, start + step)
        front = [bits.take(front_of[batch], axis=1) for bits in fronts]
        back = [bits.take(back_of[batch], axis=1) for bits in backs]
        with_matches = [bits.take(mix_of[batch], axis=1) for bits in mixes]
        with_exact = [_adding_up_to(exact, front, back) for exact in range(space.pegs + 1)]
        yield np.array(
            [
                np.bitwise_count(with_exact[exact] & codes).sum(axis=0, dtype=wide_enough)
                for matches, codes in enumerate(with_matches)
                for exact in range(matches + 1)
            ]
        )


def _bit_sets(
    table: Counts, part_of: Codes, guesses: Codes, possible: Codes
) -> tuple[list[Bits], Codes]:
    """For each count in the table, which codes give it: a column for each part that is guessed.

    Also returns the column of each guess.
    """
    is_guessed = np.bincount(part_of[guesses], minlength=len(table)) > 0
    parts = table[is_guessed]
    no_count = np.iinfo(np.uint8).max
    counts = np.full((len(parts), -(-len(possible) // 64) * 64), no_count, dtype=np.uint8)
    counts[:, : len(possible)] = parts.take(part_of[possible], axis=1)
    sets = [
        np.packbits(counts == count, axis=1).view(np.uint64).T.copy()
        for count in range(table[0, 0] + 1)
    ]
    return sets, (is_guessed.cumsum() - 1)[part_of[guesses]]


def _adding_up_to(total: int, front: list[Bits], back: list[Bits]) -> Bits:
    pairs = [bits & back[total - n] for n, bits in enumerate(front) if 0 <= total - n < len(back)]
    return reduce(np.bitwise_or, pairs)
