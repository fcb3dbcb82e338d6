import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.rules import Clue, Variant, clue_for
from games.engine.solver import search
from games.engine.solver.position import Position
from games.engine.solver.review import luck_of, review_on
from games.engine.solver.splits import group_sizes
from tests.games.solver.playout import wins_by_turn
from tests.games.solver.strategies import (
    best_guess_without_shortcuts,
    most_parts,
    smallest_worst_case,
)

KNUTHS_GAME = ["1122", "1344", "3526", "1462"]
STRATEGIES = [search.smallest_expected_size, smallest_worst_case, most_parts]


def rows_of(secret, guesses):
    return [(guess, clue_for(secret, guess)) for guess in guesses]


def by(strategy):
    return lambda position: search.best_guess(position, strategy)


@pytest.mark.parametrize(
    ("choose", "opening", "total", "wins"),
    [
        (lambda position: position.codes()[0], "1111", 7471, [1, 4, 25, 108, 305, 602, 196, 49, 6]),
        (by(smallest_worst_case), "1122", 5801, [1, 6, 62, 533, 694]),
        (search.best_guess, "1123", 5696, [1, 10, 54, 645, 583, 3]),
        (by(most_parts), "1123", 5668, [1, 12, 72, 635, 569, 7]),
    ],
)
def test_each_published_strategy_gives_its_totals(choose, opening, total, wins):
    found = wins_by_turn(Position.on(Variant(4)), choose)
    assert choose(Position.on(Variant(4))) == opening
    assert found == dict(enumerate(wins, start=1))
    assert sum(turn * count for turn, count in found.items()) == total


def test_the_larger_boards_have_their_published_openings():
    assert [search.best_guess(Position.on(Variant(pegs))) for pegs in (5, 6)] == ["11223", "112233"]


def test_1122_splits_the_codes_as_published():
    assert Position.on(Variant(4)).split("1122") == {
        **{(0, 0): 256, (0, 1): 256, (0, 2): 96, (0, 3): 16, (0, 4): 1},
        **{(1, 0): 256, (1, 1): 208, (1, 2): 36},
        **{(2, 0): 114, (2, 1): 32, (2, 2): 4, (3, 0): 20, (4, 0): 1},
    }


def test_knuths_game_is_reviewed_as_published():
    rows = review_on(Variant(4), rows_of("3632", KNUTHS_GAME)).rows
    assert [(r.before, r.after, round(r.expected, 3), round(r.best_expected, 3)) for r in rows] == [
        (1296, 256, 204.535, 185.269),
        (256, 44, 31.547, 31.547),
        (44, 7, 4.5, 4.5),
        (7, 1, 1, 1),
    ]
    assert [row.grade for row in rows] == ["good", "best", "best", "best"]
    assert (rows[3].possible, rows[3].ruled_out_by) == (False, 1)
    assert (len(rows[2].codes_left), rows[3].codes_left) == (7, ["3632"])


def test_a_guess_that_can_tell_nothing_is_wasted_and_has_no_luck():
    review = review_on(Variant(4), rows_of("3632", ["1122", *KNUTHS_GAME, "1111", "3632"]))
    repeated, beside_the_point, winning = (review.rows[n] for n in (1, 5, 6))
    for row in repeated, beside_the_point:
        assert (row.grade, row.skill, row.luck) == ("wasted", 0, None)
    assert (winning.grade, winning.skill) == ("best", 100)
    assert review.skill == round((94 + 4 * 100) / 7)


def test_a_first_guess_win_is_all_luck_and_a_blank_round_has_no_figures():
    review = review_on(Variant(4), rows_of("1111", ["1111"]))
    assert (review.luck, review.rows[0].grade) == (100, "weak")
    assert review_on(Variant(4), []).model_dump() == {"rows": [], "skill": None, "luck": None}


@pytest.mark.parametrize("guess", ["1344", "1111", "5555"])
def test_luck_averages_exactly_a_half_over_the_possible_secrets(guess):
    position = Position.on(Variant(4), [("1122", Clue(1, 0))])
    lucks = [luck_of(position, guess, clue_for(code, guess)) for code in position.codes()]
    assert np.mean(lucks) == pytest.approx(0.5)


def test_clues_that_no_code_fits_are_refused():
    with pytest.raises(ValueError, match="No code fits"):
        Position.on(Variant(4), [("1111", Clue(1, 0)), ("1111", Clue(2, 0))])


@pytest.mark.parametrize("pegs", [4, 5, 6])
def test_the_fast_splits_agree_with_the_plain_rules(pegs):
    dice = random.Random(pegs)
    space = Position.on(Variant(pegs)).space
    guesses, possible = (np.array(dice.sample(range(6**pegs), size)) for size in (40, 200))
    (sizes,) = group_sizes(space, guesses, possible)
    for guess, column in zip(map(space.text, guesses), sizes.T, strict=True):
        clues = Counter(clue_for(space.text(code), guess) for code in possible)
        assert sorted(column[column > 0]) == sorted(clues.values())
        assert Position(space, (), possible).split(guess) == clues


@st.composite
def histories(draw, pegs):
    """Guesses of few colours keep symmetry and waste turns. Some are played again."""
    colours = draw(st.sampled_from(["12", "135", "2456", "123456"]))
    guesses = draw(st.lists(st.text(colours, min_size=pegs, max_size=pegs), min_size=1, max_size=4))
    guesses += draw(st.lists(st.sampled_from(guesses), max_size=2))
    secret = "".join(draw(st.randoms(use_true_random=False)).choices("123456", k=pegs))
    return rows_of(secret, guesses)


@pytest.mark.parametrize(("pegs", "examples"), [(4, 200), (5, 80), (6, 25)])
@pytest.mark.slow
def test_symmetry_never_changes_the_best_guess(pegs, examples):
    @settings(max_examples=examples)
    @given(histories(pegs), st.sampled_from(STRATEGIES))
    def check(rows, strategy):
        position = Position.on(Variant(pegs), rows)
        plain = best_guess_without_shortcuts(position, strategy)
        assert search.best_guess(position, strategy) == plain

    check()


def test_a_perfect_test_that_passes_up_a_chance_to_win_is_good_but_not_best():
    row = review_on(Variant(4), rows_of("4415", ["1123", "2445", "6246", "1111"])).rows[-1]
    assert (row.before, row.expected, row.best_expected) == (2, 1, 1)
    assert (row.grade, row.skill, row.best_code) == ("good", 95, "4415")
