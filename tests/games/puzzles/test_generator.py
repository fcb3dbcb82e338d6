from itertools import permutations, product
from random import Random

import pytest

from games.engine.deduction.explainer import explain
from games.engine.deduction.steps import Rule
from games.puzzles import bank
from games.puzzles.generator import GRADES, generate
from games.puzzles.sources import NOT_AGAIN_WITHIN
from games.puzzles.steps import steps_of


def clue(code, guess):
    """Pairs pegs off one by one, apart from the rules' own count."""
    loose = [(a, b) for a, b in zip(code, guess, strict=True) if a != b]
    unmatched = [a for a, _ in loose]
    for _, b in loose:
        if b in unmatched:
            unmatched.remove(b)
    return len(code) - len(loose), len(loose) - len(unmatched)


def riddles(grade):
    chance = Random(7)
    return [generate(grade, chance), *(bank.draw(grade, chance)[1] for _ in range(12))]


@pytest.mark.parametrize("grade", GRADES)
def test_exactly_one_code_fits_and_no_row_is_spare(grade):
    for spec in riddles(grade):
        codes = list(map("".join, product(spec.variant.digits, repeat=spec.variant.pegs)))
        fits = [
            {code for code in codes if clue(code, guess) == earned} for guess, earned in spec.rows
        ]
        assert set.intersection(*fits) == {spec.secret}
        assert spec.secret not in spec.guesses
        for spare in range(len(fits)):
            assert len(set(codes).intersection(*fits[:spare], *fits[spare + 1 :])) > 1


@pytest.mark.parametrize("grade", GRADES)
def test_the_hints_alone_reach_it_by_the_rules_of_its_grade(grade):
    for spec in riddles(grade):
        left = {place: set(spec.variant.digits) for place in range(1, spec.variant.pegs + 1)}
        steps = steps_of(spec)
        for cell in (cell for step in steps for cell in step.removes):
            left[cell.place].remove(str(cell.colour))
        assert list(left.values()) == [{colour} for colour in spec.secret]
        assert [step.done for step in steps] == [False] * (len(steps) - 1) + [True]
        assert max(Rule[step.rule.upper()] for step in steps) <= GRADES[grade].hardest


@pytest.mark.parametrize("grade", [4, 5])
def test_the_rules_of_the_grade_below_are_not_enough(grade):
    for spec in riddles(grade):
        steps = explain(spec.variant, spec.rows, GRADES[grade - 1].hardest)
        assert not any(step.after.code for step in steps)


def test_no_two_in_the_bank_are_alike_and_each_grade_has_enough():
    lines = bank.FILE.read_text().splitlines()
    assert len({bank.spec_of(line).likeness for line in lines}) == len(lines)
    for grade in GRADES:
        assert sum(line[0] == str(grade) for line in lines) > 2 * NOT_AGAIN_WITHIN


def test_every_recolouring_and_disguise_of_a_puzzle_is_alike():
    line, spec = bank.draw(2, Random(1))
    assert spec.likeness == bank.spec_of(line).likeness
    for colours in permutations("1234"):
        recoloured = line[:4] + line[4:].translate(str.maketrans("1234", "".join(colours)))
        assert bank.spec_of(recoloured).likeness == spec.likeness
