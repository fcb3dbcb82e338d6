"""The rules and the solver on shapes that no difficulty has."""

import random
from collections import Counter
from itertools import product

import numpy as np
import pytest

from games.engine import rules
from games.engine.rules import InvalidCode, Variant
from games.engine.solver import search
from games.engine.solver.position import Position
from games.engine.solver.review import review_on
from games.engine.solver.splits import group_sizes

SHAPES = [Variant(3, 4, False), Variant(2, 8), Variant(3, 7, False), Variant(4, 6, False)]


def test_the_difficulties_are_presets():
    assert [level.variant for level in rules.DIFFICULTIES.values()] == [
        Variant(4, 6, True, 10),
        Variant(5, 6, True, 12),
        Variant(6, 6, True, 12),
    ]


@pytest.mark.parametrize(
    ("code", "says"), [("125", "digits 1 to 4"), ("12", "needs 3 pegs"), ("121", "no colour twice")]
)
def test_a_code_of_the_wrong_shape_is_told_why(code, says):
    with pytest.raises(InvalidCode, match=says):
        Variant(3, 4, repeats=False).check(code)


@pytest.mark.parametrize("variant", SHAPES, ids=str)
@pytest.mark.slow
def test_the_solver_agrees_with_trying_every_code(variant):
    codes = ["".join(code) for code in product(variant.digits, repeat=variant.pegs)]
    codes = [code for code in codes if variant.repeats or len(set(code)) == variant.pegs]
    assert {variant.random_code() for _ in range(50)} <= set(codes)
    for seed in range(8):
        secret, *guesses = random.Random(seed).sample(codes, 3)
        rows = [(guess, rules.clue_for(secret, guess)) for guess in guesses[: 1 + seed % 2]]
        fitting = [code for code in codes if all(rules.clue_for(code, g) == c for g, c in rows)]
        position = Position.on(variant, rows)
        assert position.codes() == fitting

        def cost(guess, fitting=fitting):
            sizes = Counter(rules.clue_for(code, guess) for code in fitting).values()
            return sum(size**2 for size in sizes), guess not in fitting, guess

        assert search.best_guess(position) == min(codes, key=cost)
        assert review_on(variant, rows).rows[-1].after == len(fitting)


def test_no_count_overflows_with_a_quarter_of_a_million_codes():
    position = Position.on(Variant(6, 8))
    (sizes,) = group_sizes(position.space, np.array([0]), position.possible)
    expected = position.split("111111").values()
    assert (sizes.sum(), sizes.max()) == (8**6, 7**6)
    assert search.smallest_expected_size(sizes).tolist() == [sum(size**2 for size in expected)]
