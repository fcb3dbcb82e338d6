from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.engine.rules import DIFFICULTIES, EASY, InvalidCode, clue_for

EASY_CODES = ["".join(code) for code in product("123456", repeat=4)]


def score_by_striking_out(secret, guess):
    """As a person does it on a real board."""
    left = [(hidden, tried) for hidden, tried in zip(secret, guess, strict=True) if hidden != tried]
    unmatched = [hidden for hidden, _ in left]
    misplaced = 0
    for _, tried in left:
        if tried in unmatched:
            unmatched.remove(tried)
            misplaced += 1
    return len(secret) - len(left), misplaced


@pytest.mark.slow
def test_every_easy_pair_agrees_with_striking_out():
    wrong = [
        pair
        for pair in product(EASY_CODES, repeat=2)
        if clue_for(*pair) != score_by_striking_out(*pair)
    ]
    assert wrong == []


@pytest.mark.parametrize("pegs", [5, 6])
@given(st.data())
def test_longer_codes_agree_with_striking_out(pegs, data):
    codes = st.text("123456", min_size=pegs, max_size=pegs)
    secret, guess = data.draw(codes), data.draw(codes)
    assert clue_for(secret, guess) == score_by_striking_out(secret, guess)
    assert clue_for(secret, guess) == clue_for(guess, secret)


def test_two_pairs_split_the_codes_as_published():
    assert Counter(clue_for(secret, "1122") for secret in EASY_CODES) == {
        (0, 0): 256, (0, 1): 256, (0, 2): 96, (0, 3): 16, (0, 4): 1,
        (1, 0): 256, (1, 1): 208, (1, 2): 36,
        (2, 0): 114, (2, 1): 32, (2, 2): 4,
        (3, 0): 20, (4, 0): 1,
    }  # fmt: skip


def test_a_repeated_colour_matches_each_secret_peg_once():
    clue = clue_for("1234", "1122")
    assert (clue.exact, clue.misplaced) == (1, 1)


@pytest.mark.parametrize("guess", ["123", "12345", "1237", "１２３４", ""])
def test_a_malformed_guess_is_not_scored(guess):
    with pytest.raises(InvalidCode):
        EASY.variant.check(guess)


def test_easy_in_five_guesses_and_95_seconds_earns_638():
    assert EASY.points(guesses=5, seconds=95) == 638


@given(st.sampled_from(list(DIFFICULTIES.values())), st.integers(1, 9), st.integers(0, 10**8))
def test_time_never_outweighs_a_guess(level, guesses, seconds):
    slow = level.points(guesses=guesses, seconds=seconds)
    assert slow > level.points(guesses=guesses + 1, seconds=0)


def test_random_codes_use_every_colour_in_every_place_and_repeat_colours():
    codes = [EASY.random_code() for _ in range(2000)]
    assert [set(place) for place in zip(*codes, strict=True)] == [set("123456")] * 4
    assert any(len(set(code)) < 4 for code in codes)
