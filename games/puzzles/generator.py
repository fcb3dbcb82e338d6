"""Makes and grades puzzles. A puzzle is some rows that exactly one code fits."""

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
        """Drops every row that is not needed. Exactly one code must fit the rows."""
        kept = self.rows
        for row in reversed(self.rows):
            fewer = list(kept)
            fewer.remove(row)
            if len(Position.on(self.variant, fewer)) == 1:
                kept = fewer
        return type(self)(self.variant, self.secret, tuple(guess for guess, _ in kept))

    def disguised(self, chance: Random) -> Self:
        """Returns the same puzzle with its colours and places shuffled."""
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
        """It is equal for puzzles that differ only in colours, places or the order of rows."""
        uses = (
            tuple(sorted((clue, guess.count(colour)) for guess, clue in self.rows))
            for colour in self.variant.digits
        )
        return self.variant, tuple(sorted(uses))


def fits(spec: PuzzleSpec, grade: Grade) -> bool:
    if len(spec.guesses) > grade.most_rows or (grade.too_easy and spec.yields_to(grade.too_easy)):
        return False
    return spec.yields_to(grade.hardest)


def generate(number: int, chance: Random) -> PuzzleSpec:
    grade = GRADES[number]
    while not fits(spec := _draw(chance.choice(grade.boards), chance), grade):
        continue
    return spec


def grade_of(spec: PuzzleSpec) -> int:
    """Grades a puzzle made from a real round, whose board is never below grade 3."""
    return next((number for number in (3, 4) if spec.yields_to(GRADES[number].hardest)), 5)


def first_broken(rows: Sequence[Row], answer: str) -> int | None:
    """Returns the number of the first row whose clue the answer does not fit, if any."""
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
