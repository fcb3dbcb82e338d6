"""Makes and grades puzzles: rows that exactly one code fits, none of them spare. No Django."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from games.engine.deduction.explainer import explain
from games.engine.deduction.steps import Rule
from games.engine.rules import Variant, clue_for
from games.engine.solver.position import Position, Row

SHORT_SUPPOSING = 4


@dataclass(frozen=True)
class Grade:
    boards: tuple[Variant, ...]
    most_rows: int
    hardest: Rule
    too_easy: Rule | None = None
    """The rules up to this one must not be enough."""


GRADES = {
    1: Grade((Variant(2, 3), Variant(3, 3)), 3, Rule.ACCOUNTED),
    2: Grade((Variant(3, 4), Variant(4, 4)), 3, Rule.ACCOUNTED),
    3: Grade((Variant(4),), 4, Rule.ACCOUNTED),
    4: Grade((Variant(4),), 5, Rule.COMPARED, too_easy=Rule.ACCOUNTED),
    5: Grade((Variant(5),), 5, Rule.SUPPOSE, too_easy=Rule.COMPARED),
}


@dataclass(frozen=True)
class PuzzleSpec:
    variant: Variant
    secret: str
    guesses: tuple[str, ...]

    @property
    def rows(self) -> list[Row]:
        return [(guess, clue_for(self.secret, guess)) for guess in self.guesses]

    def yields_to(self, hardest: Rule) -> bool:
        steps = explain(self.variant, self.rows, hardest, longest_chain=SHORT_SUPPOSING)
        return any(last.after.code for last in deque(steps, maxlen=1))

    def without_spare_rows(self) -> Self:
        """Some code must be alone in fitting them."""
        kept = self.rows
        for row in reversed(self.rows):
            fewer = list(kept)
            fewer.remove(row)
            if len(Position.on(self.variant, fewer)) == 1:
                kept = fewer
        return type(self)(self.variant, self.secret, tuple(guess for guess, _ in kept))

    def disguised(self, chance: Random) -> Self:
        """The same reasoning, in other colours and places."""
        digits, pegs = self.variant.digits, self.variant.pegs
        colours = dict(zip(digits, chance.sample(digits, len(digits)), strict=True))
        places = chance.sample(range(pegs), pegs)
        secret, *guesses = (
            "".join(colours[code[place]] for place in places)
            for code in (self.secret, *self.guesses)
        )
        return type(self)(self.variant, secret, tuple(guesses))

    @property
    def likeness(self) -> object:
        """Equal for puzzles that differ only in colours, places or the order of their rows."""
        uses = (
            tuple(sorted((clue, guess.count(colour)) for guess, clue in self.rows))
            for colour in self.variant.digits
        )
        return self.variant, tuple(sorted(uses))


def fits(riddle: PuzzleSpec, grade: Grade) -> bool:
    if len(riddle.guesses) > grade.most_rows or (
        grade.too_easy and riddle.yields_to(grade.too_easy)
    ):
        return False
    return riddle.yields_to(grade.hardest)


def generate(number: int, chance: Random) -> PuzzleSpec:
    grade = GRADES[number]
    while not fits(riddle := _draw(chance.choice(grade.boards), chance), grade):
        continue
    return riddle


def grade_of(riddle: PuzzleSpec) -> int:
    """For one from a real round, whose board is at least as large as grade 3's."""
    return next((number for number in (3, 4) if riddle.yields_to(GRADES[number].hardest)), 5)


def first_broken(rows: Sequence[Row], answer: str) -> int | None:
    """The number of a row that would have earned another clue, were the answer the code."""
    broken = (
        number for number, (guess, clue) in enumerate(rows, 1) if clue_for(answer, guess) != clue
    )
    return next(broken, None)


def _draw(variant: Variant, chance: Random) -> PuzzleSpec:
    def any_code() -> str:
        return "".join(chance.choices(variant.digits, k=variant.pegs))

    secret, position = any_code(), Position.on(variant)
    while len(position) > 1:
        if (guess := any_code()) != secret:
            position = position.after(guess, clue_for(secret, guess))
    return PuzzleSpec(
        variant, secret, tuple(guess for guess, _ in position.rows)
    ).without_spare_rows()
