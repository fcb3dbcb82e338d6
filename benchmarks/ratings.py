"""Finds the bots' ratings from seeded races, and how sure a player's rating is.

Usage: .venv/bin/python -m benchmarks.ratings
"""

from math import log10
from random import Random
from statistics import fmean, stdev

from games.engine.bots import LEVELS, play
from games.engine.rules import EASY
from leaderboards.rating_formula import BOT_DOUBT, START, Strength, after_race

SECRETS, PLAYERS = 2000, 200
AT_THE_START = 2
"""The bot level whose rating equals a new player's."""

Scores = dict[int, list[int]]


def scores_on(secrets: list[str]) -> Scores:
    chance, scores = Random(1), {level: list[int]() for level in LEVELS}
    for secret in secrets:
        for level in LEVELS:
            moves = play(level, EASY.variant, secret, chance)
            scores[level].append(EASY.score(won=moves[-1].code == secret, guesses=len(moves)))
    return scores


def seeded_secrets(count: int) -> list[str]:
    chance = Random(0)
    return ["".join(chance.choices("123456", k=4)) for _ in range(count)]


def outcome(own: int, rival: int) -> float:
    """Equal guesses count half, since either may be the quicker."""
    return 0.5 if own == rival else float(own < rival)


def fitted_ratings(scores: Scores) -> dict[int, int]:
    """The Bradley-Terry fit to every pair's races, by Zermelo's iteration."""
    wins = {
        one: sum(
            fmean(map(outcome, scores[one], scores[other])) for other in LEVELS if other != one
        )
        for one in LEVELS
    }
    odds = dict.fromkeys(LEVELS, 1.0)
    for _ in range(1000):
        odds = {
            one: wins[one] / sum(1 / (odds[one] + odds[other]) for other in LEVELS if other != one)
            for one in LEVELS
        }
    return {level: round(START + 400 * log10(odds[level] / odds[AT_THE_START])) for level in LEVELS}


def career(level: int, races: int, scores: Scores, bots: dict[int, int], chance: Random) -> float:
    """The rating of somebody who plays like that level, always against the nearest bot."""
    own = Strength()
    for _ in range(races):
        bot = min(bots, key=lambda each: abs(bots[each] - own.value))
        score = outcome(chance.choice(scores[level]), chance.choice(scores[bot]))
        own = after_race(own, Strength(bots[bot], BOT_DOUBT), score)
    return own.value


def main() -> None:
    scores = scores_on(seeded_secrets(SECRETS))
    bots, chance = fitted_ratings(scores), Random(2)
    for level in LEVELS:
        print(f"Level {level}: mean score {fmean(scores[level]):.2f}, rating {bots[level]}")
        for races in 20, 200:
            found = [career(level, races, scores, bots, chance) for _ in range(PLAYERS)]
            print(f"  such a player after {races} races: {fmean(found):.0f}, sd {stdev(found):.0f}")


if __name__ == "__main__":
    main()
