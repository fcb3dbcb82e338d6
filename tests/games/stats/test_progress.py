import random

import pytest

from games.review.models import Review
from games.stats.progress import trend_of


def play(person, *costs, slip="", difficulty="easy"):
    secret = {"easy": "1234", "hard": "123456"}[difficulty]
    for cost in costs:
        board = person.play(person.open(difficulty=difficulty, secret=secret), secret)
        phases = {"opening_cost": 0.25, "middle_cost": cost, "finish_cost": 0}
        Review.objects.create(
            board_id=board["id"],
            cost=cost + 0.25,
            slip=slip,
            is_exact=difficulty == "easy",
            **phases,
        )
    return board


def test_with_too_few_rounds_it_says_what_is_needed_and_draws_nothing(guest):
    play(guest, 1)
    page = guest.get("/stats/").text
    assert "Play 2 more rounds" in page
    assert 'class="plot"' not in page
    play(guest, 1, 1)
    assert "After 7 more rounds" in guest.get("/stats/").text


def test_it_says_whether_one_is_improving_at_what_and_the_commonest_slip(guest):
    last = play(guest, 2, 2, 2, slip="ignored_clue")
    play(guest, 2, 2, slip="told_little")
    play(guest, 0, 0, 0, 0, 0)
    page = guest.get("/stats/")
    assert "You are getting better" in page.text
    phases = [(phase.average, phase.trend) for phase in page.context["progress"].phases]
    assert phases == [(0.25, "same"), (1, "better"), (0, "same")]
    assert "<h3>Ignoring a clue</h3>" in page.text
    assert f'/stats/rounds/{last["id"]}/">See the last time' in page.text


def test_difficulties_are_not_mixed_and_the_last_played_comes_first(guest):
    play(guest, 1, 1, 1)
    play(guest, 3, 3, 3, difficulty="hard")
    hard, easy = guest.get("/stats/").text, guest.get("/stats/?difficulty=easy").text
    assert "saved you about 10 guesses in your last 3 rounds" in hard
    assert "saved you about 4 guesses in your last 3 rounds" in easy
    assert ("an estimate" in hard, "an estimate" in easy) == (True, False)


@pytest.mark.parametrize(
    ("shift", "trend", "least"), [(0, "same", 0.8), (-1, "better", 0.9), (1, "worse", 0.9)]
)
def test_chance_alone_is_seldom_called_a_trend(shift, trend, least):
    chance = random.Random(1)
    players = [
        [1 + chance.expovariate(1.5) + shift * (n >= 10) for n in range(20)] for _ in range(300)
    ]
    assert sum(trend_of(costs) == trend for costs in players) / len(players) > least
