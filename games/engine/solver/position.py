"""What the rows so far leave possible."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from threading import Lock
from typing import Self, TypeVar

import numpy as np
from cachetools import LRUCache, cached

from games.engine.rules import Clue, Variant
from games.engine.solver.space import Codes, Space, space_of

Row = tuple[str, Clue]
Answer = TypeVar("Answer")

CACHED_ANSWERS = 256


@dataclass(frozen=True)
class Position:
    space: Space
    rows: tuple[Row, ...]
    """These are only the rows that ruled something out."""
    possible: Codes = field(compare=False, repr=False)

    @classmethod
    def on(cls, variant: Variant, rows: Iterable[Row] = ()) -> Self:
        space = space_of(variant.pegs, variant.colours, variant.repeats)
        position = cls(space, (), space.codes)
        for guess, clue in rows:
            position = position.after(guess, clue)
        return position

    def __len__(self) -> int:
        return len(self.possible)

    def codes(self) -> list[str]:
        return [self.space.text(code) for code in self.possible]

    def allows(self, code: str) -> bool:
        return self.space.index(code) in self.possible

    def after(self, guess: str, clue: Clue) -> Self:
        exact, misplaced = self.space.clues(guess, self.possible)
        left = self.possible[(exact == clue.exact) & (misplaced == clue.misplaced)]
        if not len(left):
            raise ValueError("No code fits these clues.")
        if len(left) == len(self):
            return self
        return type(self)(self.space, (*self.rows, (guess, clue)), left)

    def split(self, guess: str) -> dict[Clue, int]:
        """How many of the possible codes would give each clue."""
        exact, misplaced = self.space.clues(guess, self.possible)
        base = self.space.pegs + 1
        sizes = np.bincount(exact * base + misplaced).tolist()
        return {Clue(*divmod(number, base)): size for number, size in enumerate(sizes) if size}

    def outcomes(self, guess: str) -> dict[Clue, Self]:
        """Where each clue that the guess may earn would lead, other than a win."""
        clues = [clue for clue in self.split(guess) if clue.exact < self.space.pegs]
        return {clue: self.after(guess, clue) for clue in clues}

    def expected(self, guess: str) -> float:
        """How many codes the guess leaves, on average."""
        return sum(size**2 for size in self.split(guess).values()) / len(self)


def cached_by_position(search: Callable[..., Answer]) -> Callable[..., Answer]:
    """Keys the answers by the rows alone, so that the cache holds on to no large array."""

    def key(position: Position, *options: Hashable) -> Hashable:
        space = position.space
        return space.pegs, space.colours, space.repeats, position.rows, options

    return cached(LRUCache(CACHED_ANSWERS), key, Lock())(search)
