"""The rules of the game, free of Django. A code is a string of digits, one for each peg."""

import math
import secrets
from dataclasses import dataclass
from functools import cached_property
from itertools import product, starmap
from typing import NamedTuple

COLOURS = {"1": "red", "2": "blue", "3": "green", "4": "yellow", "5": "purple", "6": "orange"}


class Clue(NamedTuple):
    exact: int
    misplaced: int


class InvalidCode(ValueError):
    """The message is fit to show to a player. `wording` and `values` let it be translated."""

    def __init__(self, wording: str, **values: int) -> None:
        super().__init__(wording % values if values else wording)
        self.wording, self.values = wording, values


@dataclass(frozen=True)
class Variant:
    """The shape of a game: its pegs, colours and guesses, and whether colours repeat."""

    pegs: int
    colours: int = len(COLOURS)
    repeats: bool = True
    max_guesses: int = 10

    @property
    def digits(self) -> str:
        return "123456789"[: self.colours]

    @property
    def codes(self) -> int:
        return int(self.colours**self.pegs) if self.repeats else math.perm(self.colours, self.pegs)

    def random_code(self) -> str:
        draw = secrets.SystemRandom()
        if self.repeats:
            return "".join(draw.choice(self.digits) for _ in range(self.pegs))
        return "".join(draw.sample(self.digits, self.pegs))

    def check(self, code: str) -> None:
        if not set(code) <= set(self.digits):
            raise InvalidCode("A code holds only the digits 1 to %(last)s.", last=self.colours)
        if len(code) != self.pegs:
            raise InvalidCode(
                "This code needs %(pegs)s pegs, not %(given)s.", pegs=self.pegs, given=len(code)
            )
        if not self.repeats and len(set(code)) < self.pegs:
            raise InvalidCode("This code holds no colour twice.")

    def score(self, *, won: bool, guesses: int) -> int:
        return guesses if won else self.max_guesses + 1


@dataclass(frozen=True)
class Level:
    """A variant with a name and points: one of the three difficulties, or a custom board."""

    name: str
    pegs: int
    max_guesses: int
    base_points: int
    colours: int = len(COLOURS)
    repeats: bool = True

    @property
    def is_custom(self) -> bool:
        return self.name not in DIFFICULTIES

    @cached_property
    def variant(self) -> Variant:
        return Variant(self.pegs, self.colours, self.repeats, self.max_guesses)

    def random_code(self) -> str:
        return self.variant.random_code()

    def score(self, *, won: bool, guesses: int) -> int:
        return self.variant.score(won=won, guesses=guesses)

    def points(self, *, guesses: int, seconds: int) -> int:
        """Scores a win. The time bonus is below the base, so speed never outweighs a guess."""
        for_guesses = self.base_points * (self.max_guesses + 1 - guesses)
        return for_guesses + (self.base_points - 1) * 60 // (60 + seconds)


EASY = Level("easy", pegs=4, max_guesses=10, base_points=100)
MEDIUM = Level("medium", pegs=5, max_guesses=12, base_points=150)
HARD = Level("hard", pegs=6, max_guesses=12, base_points=200)
DIFFICULTIES = {difficulty.name: difficulty for difficulty in (EASY, MEDIUM, HARD)}

CUSTOM_PEGS, CUSTOM_COLOURS = range(3, 7), range(4, 9)
# Each row is: up to this many codes, these guesses are allowed, and these are the base points.
BY_SIZE = [
    (100, 8, 50),
    (2_000, 10, 100),
    (10_000, 12, 150),
    (50_000, 12, 200),
    (math.inf, 14, 250),
]


def custom(pegs: int, colours: int, repeats: bool) -> Level:
    """Makes a custom level. The database stores its name: 5x8, or 4x6n with no repeats."""
    codes = Variant(pegs, colours, repeats).codes
    guesses, points = next((guesses, points) for most, guesses, points in BY_SIZE if codes <= most)
    return Level(
        f"{pegs}x{colours}{'' if repeats else 'n'}", pegs, guesses, points, colours, repeats
    )


_SHAPES = product(CUSTOM_PEGS, CUSTOM_COLOURS, [True, False])
CUSTOM = {level.name: level for level in starmap(custom, _SHAPES) if level.variant.codes}
LEVELS = DIFFICULTIES | CUSTOM


def clue_for(secret: str, guess: str) -> Clue:
    exact = sum(hidden == tried for hidden, tried in zip(secret, guess, strict=True))
    matched = sum(min(secret.count(colour), guess.count(colour)) for colour in set(guess))
    return Clue(exact, matched - exact)
