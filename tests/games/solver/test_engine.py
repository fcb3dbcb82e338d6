import random
from itertools import permutations

import pytest

from games.engine.rules import EASY, HARD, MEDIUM, Clue, Variant, clue_for
from games.engine.solver import perfect_play, shipped
from games.engine.solver.exact import Budget, Search
from games.engine.solver.position import Position
from tests.games.solver.oracle import all_codes, costs_by_trying_everything
from tests.games.solver.playout import wins_by_turn

slow = pytest.mark.slow


def cost(position, guess):
    found = perfect_play.judge(position, guess)
    return found and found.cost


def total_by_following(position):
    wins = wins_by_turn(position, perfect_play.next_guess)
    assert wins.total() == len(position)
    return sum(turn * count for turn, count in wins.items())


def random_position(variant, dice, fewest, most, few_colours=False):
    codes = all_codes(variant)
    guesses = [code for code in codes if len(set(code)) <= 2] if few_colours else codes
    while True:
        position, secret = Position.on(variant), dice.choice(codes)
        while len(position) > most:
            guess = dice.choice(guesses)
            position = position.after(guess, clue_for(secret, guess))
        if len(position) >= fewest:
            return position


def test_following_the_engine_cracks_every_easy_code_in_5625_guesses():
    assert perfect_play.next_guess(Position.on(Variant(4))) == "1123"
    assert total_by_following(Position.on(Variant(4))) == 5625


@pytest.mark.parametrize(
    ("level", "at_most"), [(MEDIUM, 36_800), pytest.param(HARD, 241_400, marks=slow)]
)
def test_following_the_shipped_trees_beats_every_one_step_rule(level, at_most):
    assert total_by_following(Position.on(level.variant)) <= at_most


@pytest.mark.parametrize(
    ("opening", "total"),
    [("1123", 5625), ("6463", 5625), ("1122", 5702), ("1234", 5673), ("1111", 6318)],
)
def test_an_easy_opening_costs_what_is_published(opening, total):
    assert cost(Position.on(Variant(4)), opening) == (total - 5625) / 1296


@pytest.mark.parametrize(
    ("pegs", "colours", "mean"), [(3, 4, 3.219), (3, 5, 3.608), (4, 4, 3.535), (4, 5, 3.941)]
)
def test_small_boards_are_played_to_their_published_optima(pegs, colours, mean):
    start = Position.on(Variant(pegs, colours))
    assert round(total_by_following(start) / len(start), 3) == mean


@pytest.mark.parametrize(
    ("variant", "fewest", "most", "positions"),
    [
        (Variant(2, 5), 25, 25, 1),
        (Variant(3, 3), 27, 27, 1),
        (Variant(3, 4, repeats=False), 24, 24, 1),
        (Variant(3, 8), 8, 14, 2),
        (Variant(4, 6, repeats=False), 7, 10, 2),
        (EASY.variant, 1, 5, 6),
        pytest.param(EASY.variant, 7, 12, 4, marks=slow),
        pytest.param(MEDIUM.variant, 5, 9, 3, marks=slow),
        pytest.param(HARD.variant, 5, 8, 2, marks=slow),
    ],
    ids=str,
)
def test_costs_agree_with_trying_everything(variant, fewest, most, positions):
    dice = random.Random(most)
    for number in range(positions):
        # Guesses of few colours leave codes that are hard to tell apart.
        position = random_position(variant, dice, fewest, most, variant.repeats and number % 2)
        costs = costs_by_trying_everything(variant, position.codes())
        one_of_each = {cost: guess for guess, cost in costs.items()}.values()
        for guess in [*one_of_each, *position.codes(), *dice.sample(list(costs), 5)]:
            verdict = perfect_play.judge(position, guess)
            assert (verdict.cost, costs[verdict.perfect_code]) == (costs[guess], 0)


def test_the_shipped_plans_agree_with_a_search_without_them():
    dice = random.Random(1)
    looked_up = 0
    for number in range(25):
        position = random_position(EASY.variant, dice, 30, 150, few_colours=number % 2)
        if plan := shipped.perfect_plan(position.space, position.possible):
            search = Search(position, Budget())
            assert plan.total == search.best().total == search.total_after(plan.guess)
            looked_up += 1
    assert looked_up > 15


@pytest.mark.parametrize("guesses", [["1111", "1112", "1121"], ["1111", "2222", "1112", "3333"]])
def test_even_the_least_telling_easy_rows_get_an_exact_cost(guesses):
    for secret in ["3456", "4456", "1456", "2345"]:
        position = Position.on(Variant(4))
        for guess in [*guesses, "1234"]:
            assert cost(position, guess) is not None
            position = position.after(guess, clue_for(secret, guess))


def test_the_order_of_places_and_colours_changes_no_cost():
    costs = set()
    for places, colours in zip(
        permutations(range(4)), list(permutations("123456"))[::30], strict=True
    ):
        first, second = (
            "".join(colours[int(code[place]) - 1] for place in places) for code in ("1123", "2445")
        )
        position = Position.on(Variant(4), [(first, Clue(0, 1))])
        assert cost(position, perfect_play.next_guess(position)) == 0
        costs.add(cost(position, second))
    assert len(costs) == 1


def test_a_guess_that_tells_nothing_costs_one_whole_guess():
    assert cost(Position.on(Variant(4), [("1122", Clue(1, 0))]), "1122") == 1


def test_a_search_out_of_budget_gives_no_figure_rather_than_a_wrong_one():
    position = random_position(MEDIUM.variant, random.Random(2), 40, 50)
    verdicts = {perfect_play.judge(position, "12345", work=2**power) for power in range(20)}
    assert verdicts == {None, perfect_play.judge(position, "12345", work=float("inf"))}


def test_a_larger_board_is_exact_only_once_50_codes_are_left():
    dice = random.Random(3)
    assert cost(random_position(HARD.variant, dice, 51, 70), "123456") is None
    assert cost(random_position(HARD.variant, dice, 40, 50), "123456") is not None


def test_a_hint_on_the_tree_is_perfect_once_that_can_be_told():
    for secret in ["654321", "225566", "414141"]:
        position, costs = Position.on(Variant(6)), []
        while (guess := perfect_play.next_guess(position)) != secret:
            costs.append(cost(position, guess))
            position = position.after(guess, clue_for(secret, guess))
        assert set(costs) <= {None, 0}
        assert cost(position, secret) in (None, 0)


@pytest.mark.parametrize("variant", [HARD.variant, Variant(5, 8), Variant(5, 8, False)], ids=str)
def test_off_the_tree_the_engine_still_cracks_the_code_briskly(variant):
    secret, guess = random.Random(4).sample(all_codes(variant), 2)
    position, played = Position.on(variant), 1
    while guess != secret:
        position = position.after(guess, clue_for(secret, guess))
        guess, played = perfect_play.next_guess(position), played + 1
        variant.check(guess)
    assert played <= 7
