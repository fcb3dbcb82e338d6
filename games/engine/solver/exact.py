"""Perfect play, by branch and bound.

The *total* of a set of codes is how many guesses it takes to crack each of them, added up. A
guess that splits n codes into p groups has a total of at least 3n - p, less one if it may win:
it is played n times, and each group then takes at least two guesses a code, less one lucky hit.
"""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.solver.position import Position
from games.engine.solver.space import Codes, Space
from games.engine.solver.symmetry import distinct_guesses, useful_guesses

Group = tuple[int, ...]
"""A subset of the position's possible codes, as indexes into that list."""
ClueBits = NDArray[np.unsignedinteger]

NO_BOUND = 1 << 40
LOOK_UP_FROM = 30
GUESSES_A_BATCH = 128
# A large position is usually looked up, and scoring all its codes would cost more than its parts.
FRESH_START_ABOVE = 100


class OutOfBudget(Exception):
    pass


class Budget:
    """A limit on a search, in units of about a microsecond's work.

    It counts work and not seconds, so that every machine gives the same answer.
    """

    def __init__(self, units: float = math.inf) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfBudget


class Plan(NamedTuple):
    total: int
    guess: str


LookUp = Callable[[Space, Codes], Plan | None]


class Search:
    """A search of one position.

    It remembers each group that it solves, so reuse it. With a `width` it tries only that many
    guesses for each group, so its totals may not be the least.
    """

    def __init__(
        self,
        position: Position,
        budget: Budget,
        look_up: LookUp | None = None,
        width: int | None = None,
    ) -> None:
        self.position, self.space = position, position.space
        self.budget, self.look_up, self.width = budget, look_up, width
        self.everything: Group = tuple(range(len(position)))
        self.floors: dict[Group, int] = {}
        self.scanned: set[Group] = set()
        self.solved: dict[Group, tuple[int, int]] = {}
        """For each group, this holds the total and the index of a guess that reaches it."""
        self.few = (self.space.pegs + 1) * (self.space.pegs + 2) // 4

    def best(self) -> Plan:
        if len(self.position) <= 2:
            return Plan(2 * len(self.position) - 1, self.position.codes()[0])
        self._total(self.everything, NO_BOUND)
        total, guess = self.solved[self.everything]
        return Plan(total, self.space.text(guess))

    def total_after(self, guess: str) -> int:
        """Returns the total if this guess is played first, with perfect play after it."""
        if len(self.position) > FRESH_START_ABOVE:
            return len(self.position) + sum(
                Search(outcome, self.budget, self.look_up, self.width).best().total
                for outcome in self.position.outcomes(guess).values()
            )
        exact, misplaced = self.space.clues(guess, self.position.possible)
        groups = _split(self.everything, (exact * (self.space.pegs + 1) + misplaced).tolist())
        groups.pop(self.space.pegs * (self.space.pegs + 1), None)
        return len(self.position) + sum(
            self._total(tuple(group), NO_BOUND) for group in groups.values()
        )

    def _total(self, group: Group, bound: int) -> int:
        """Returns the group's total or, if that is not below `bound`, a lower limit on it."""
        if len(group) <= 2:
            return 2 * len(group) - 1
        if self.look_up and len(group) >= LOOK_UP_FROM and group not in self.solved:
            self.budget.spend(150)
            if plan := self.look_up(self.space, self.position.possible[list(group)]):
                self._settle(group, plan.total, self.space.index(plan.guess))
        floor = self._scanned_floor(group)
        if floor >= bound or group in self.solved:
            return floor

        best = None
        for guess, least, clues in self._candidates(group):
            if max(least, floor) >= bound:
                break
            if (total := self._total_by(group, clues, least, bound)) < bound:
                best, bound = guess, total
        if best is None:
            self.floors[group] = bound
        else:
            self._settle(group, bound, best)
        return bound

    def _total_by(self, group: Group, clues: list[int], least: int, bound: int) -> int:
        """Tightens each part's lower limit, cheapest way first, until the bound is met or
        missed."""
        self.budget.spend(8 + len(group) // 6)
        parts = [tuple(part) for part in _split(group, clues).values() if len(part) > 2]
        parts.sort(key=len, reverse=True)
        floors = [2 * len(part) - 1 for part in parts]
        total = least
        for raise_floor in (self._quick_floor, self._scanned_floor, None):
            for number, part in enumerate(parts):
                others = total - floors[number]
                floors[number] = (
                    raise_floor(part) if raise_floor else self._total(part, bound - others)
                )
                total = others + floors[number]
                if total >= bound:
                    return total
        return total

    def _quick_floor(self, group: Group) -> int:
        """Looks only at whether one of a few codes tells them all apart."""
        if (floor := self.floors.get(group)) is not None:
            return floor
        size = len(group)
        if size > self.few:
            return 2 * size - 1
        self.budget.spend(2 * size)
        for code in group:
            clues = self._clues_among[code]
            if len({clues[other] for other in group}) == size:
                return self._settle(group, 2 * size - 1, int(self.position.possible[code]))
        self.floors[group] = 2 * size
        return 2 * size

    def _scanned_floor(self, group: Group) -> int:
        """Looks at how many parts the best of all guesses makes."""
        floor = self._quick_floor(group)
        if group in self.scanned:
            return floor
        self.scanned.add(group)
        scores = self._scores(group)
        best = scores.argmax()
        least = 3 * len(group) - int(scores[best])
        if least <= 2 * len(group):  # No part then holds more than two codes.
            return self._settle(group, least, int(self._guesses[best]))
        self.floors[group] = least
        return least

    def _settle(self, group: Group, total: int, guess: int) -> int:
        self.solved[group], self.floors[group] = (total, guess), total
        self.scanned.add(group)
        return total

    def _scores(self, group: Group) -> NDArray[np.uint8]:
        """For each guess, counts the parts that it makes, plus one if it may win."""
        bits = self._bits
        self.budget.spend(15 + (len(group) + 6) * bits[0].nbytes // 8000)
        clues = np.bitwise_or.reduce(bits.take(group, axis=0))
        scores: NDArray[np.uint8] = np.bitwise_count(clues)
        return scores

    def _candidates(self, group: Group) -> Iterator[tuple[int, int, list[int]]]:
        """Yields each guess with its lower limit and its clues, the lowest limit first."""
        scores = self._scores(group)
        if len(group) == len(self.everything):
            self.budget.spend(200 + len(self.space.codes) // 10)
            scores = scores * np.isin(self._guesses, distinct_guesses(self.position))
        rows, seen = np.array(group)[:, None], set()
        for score in range(int(scores.max()), 1, -1):
            columns = np.flatnonzero(scores == score)
            for start in range(0, len(columns), GUESSES_A_BATCH):
                batch = columns[start : start + GUESSES_A_BATCH]
                self.budget.spend(20 + len(batch) * len(group) // 25)
                clues_of_each = self._bits[rows, batch].T
                for guess, clues in zip(self._guesses[batch].tolist(), clues_of_each, strict=True):
                    if (key := clues.tobytes()) not in seen:
                        seen.add(key)
                        yield guess, 3 * len(group) - score, clues.tolist()
                        if len(seen) == self.width:
                            return

    @cached_property
    def _guesses(self) -> Codes:
        """Guesses that may win come first, so that they win a tie."""
        possible, useful = self.position.possible, useful_guesses(self.position)
        return np.concatenate([possible, useful[~np.isin(useful, possible)]])

    @cached_property
    def _bits(self) -> ClueBits:
        self.budget.spend((len(self.position) + 10) * len(self._guesses) // 300)
        return _clue_bits(self.space, self.position.possible, self._guesses)

    @cached_property
    def _clues_among(self) -> list[list[int]]:
        possible = self.position.possible
        self.budget.spend(30 + len(possible) ** 2 // 25)
        clues: list[list[int]] = _clue_bits(self.space, possible, possible).tolist()
        return clues


def _split(group: Group, clues: list[int]) -> dict[int, list[int]]:
    parts: dict[int, list[int]] = {}
    for code, clue in zip(group, clues, strict=True):
        if clue in parts:
            parts[clue].append(code)
        else:
            parts[clue] = [code]
    return parts


def _clue_bits(space: Space, secrets: Codes, guesses: Codes) -> ClueBits:
    """A row for each secret and a column for each guess, with one bit for each kind of clue.

    A win also takes the bit of "all but one exact, and one misplaced", which never comes.
    """
    matches = space.matches[space.mix[secrets]]
    numbers = (matches * (matches + 1) // 2).take(space.mix[guesses], axis=1)
    numbers += space.front_exact[space.front[secrets]].take(space.front[guesses], axis=1)
    numbers += space.back_exact[space.back[secrets]].take(space.back[guesses], axis=1)
    win = 1 << space.pegs * (space.pegs + 3) // 2
    bits: ClueBits = np.left_shift(1, numbers, dtype=np.min_scalar_type(win))
    bits[bits == win] = win | win >> 1
    return bits
