"""Puzzles generated ahead, because grading one takes many times as long as a request should.

`python -m games.puzzles.bank` makes the file again. No two in it are alike, and each is
disguised when it is drawn.
"""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from random import Random

from games.engine.rules import Variant
from games.puzzles.generator import GRADES, PuzzleSpec, generate

FILE = Path(__file__).with_name("bank.txt")
TRIES_A_GRADE = 600


@cache
def _lines() -> dict[int, list[str]]:
    """A line is the grade, the number of colours, the secret and the guesses."""
    lines = FILE.read_text(encoding="ascii").splitlines()
    return {grade: [line for line in lines if int(line[0]) == grade] for grade in GRADES}


def spec_of(line: str) -> PuzzleSpec:
    _, colours, secret, *guesses = line.split()
    return PuzzleSpec(Variant(len(secret), int(colours)), secret, tuple(guesses))


def draw(grade: int, chance: Random, seen: Collection[str] = ()) -> tuple[str, PuzzleSpec]:
    """Returns a disguised puzzle, and its line in the file. Lines in `seen` are skipped."""
    line = chance.choice([line for line in _lines()[grade] if line not in seen])
    return line, spec_of(line).disguised(chance)


def in_turn(grade: int, order: Random, turn: int) -> str:
    """The same `order` gives every line of the grade before it gives any again."""
    lines = _lines()[grade]
    return order.sample(lines, len(lines))[turn % len(lines)]


def write() -> None:
    lines = {}
    for grade in GRADES:
        chance = Random(grade)
        for spec in (generate(grade, chance) for _ in range(TRIES_A_GRADE)):
            parts = [grade, spec.variant.colours, spec.secret, *spec.guesses]
            lines[spec.likeness] = " ".join(map(str, parts))
    FILE.write_text("".join(f"{line}\n" for line in sorted(lines.values())), encoding="ascii")


if __name__ == "__main__":
    write()
