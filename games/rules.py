"""The rules of the game, free of Django. A code is a string of the digits 1 to 6."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

COLOURS = {"1": "red", "2": "blue", "3": "green", "4": "yellow", "5": "purple", "6": "orange"}


class Clue(NamedTuple):
    exact: int
    misplaced: int


class InvalidCode(ValueError):
    """The message is fit to show to a player."""


@dataclass(frozen=True)
class Difficulty:
    name: str
    pegs: int
    max_guesses: int
    base_points: int

    @property
    def label(self) -> str:
        return self.name.capitalize()

    def random_code(self) -> str:
        return "".join(secrets.choice(list(COLOURS)) for _ in range(self.pegs))

    def score(self, *, won: bool, guesses: int) -> int:
        return guesses if won else self.max_guesses + 1

    def points(self, *, guesses: int, seconds: int) -> int:
        """For a win. The time bonus stays below the base, so speed never outweighs a guess."""
        for_guesses = self.base_points * (self.max_guesses + 1 - guesses)
        return for_guesses + (self.base_points - 1) * 60 // (60 + seconds)


EASY = Difficulty("easy", pegs=4, max_guesses=10, base_points=100)
MEDIUM = Difficulty("medium", pegs=5, max_guesses=12, base_points=150)
HARD = Difficulty("hard", pegs=6, max_guesses=12, base_points=200)
DIFFICULTIES = {difficulty.name: difficulty for difficulty in (EASY, MEDIUM, HARD)}


def check_code(code: str, pegs: int) -> None:
    if not set(code) <= COLOURS.keys():
        raise InvalidCode("A code holds only the digits 1 to 6.")
    if len(code) != pegs:
        raise InvalidCode(f"This code needs {pegs} pegs, not {len(code)}.")


def score_guess(secret: str, guess: str) -> Clue:
    check_code(guess, len(secret))
    exact = sum(hidden == tried for hidden, tried in zip(secret, guess, strict=True))
    matched = sum(min(secret.count(colour), guess.count(colour)) for colour in COLOURS)
    return Clue(exact, matched - exact)
