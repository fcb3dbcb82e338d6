from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from benchmarks import ratings as simulation
from games.bots import BOTS
from games.engine.bots import LEVELS, play
from games.engine.rules import CUSTOM, EASY, HARD, clue_for
from games.engine.solver.exact import Budget
from games.engine.solver.perfect_play import EXACT_WORK


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("variant", [EASY.variant, HARD.variant], ids=["easy", "hard"])
def test_with_equal_clues_a_bot_plays_the_same_at_the_same_times(level, variant):
    chance, compared = Random(1), 0
    for seed in range(6):
        secrets = ["".join(chance.choices("123456", k=variant.pegs)) for _ in range(6)]
        seen = {}
        for secret in secrets:
            clues = ()
            for move in play(level, variant, secret, Random(seed)):
                compared += bool(clues) and clues in seen
                assert seen.setdefault(clues, move) == move
                clues += (clue_for(secret, move.code),)
    assert compared > 2


@pytest.mark.parametrize(("shape", "secret"), [("6x6n", "364152"), ("6x8n", "728415")])
def test_the_owl_plans_a_custom_round_for_the_work_of_one_search(monkeypatch, shape, secret):
    spent, spend = [], Budget.spend

    def counted(budget, units):
        spend(budget, units)
        spent.append(units)

    monkeypatch.setattr(Budget, "spend", counted)
    assert play(5, CUSTOM[shape].variant, secret, Random(1))[-1].code == secret
    assert 0 < sum(spent) < EXACT_WORK


@pytest.mark.slow
def test_over_2000_secrets_each_level_beats_the_last_and_has_the_rating_it_earns():
    scores = simulation.scores_on(simulation.seeded_secrets(simulation.SECRETS))
    means = [fmean(scores[level]) for level in LEVELS]
    assert all(weaker > stronger for weaker, stronger in pairwise(means))
    assert means[-1] == pytest.approx(4.34, abs=0.02)
    bots = simulation.fitted_ratings(scores)
    assert bots == {level: bot.rating for level, bot in BOTS.items()}

    chance = Random(2)
    ratings = [
        fmean(simulation.career(level, 200, scores, bots, chance) for _ in range(8))
        for level in LEVELS
    ]
    assert ratings == sorted(ratings)
