"""What one race does to a rating, by Weng and Lin's Bradley-Terry model in openskill."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull

START, START_DOUBT, BOT_DOUBT = 1000.0, 200.0, 20.0
PROVISIONAL_RACES = 20
# Without this ceiling, a strong player could gain for ever by beating weak ones.
MOST_ABOVE_THE_BEATEN = 200
# With this beta a lead of 400 is odds of 10 to 1, as in chess. Tau keeps a rating able to move.
MODEL = BradleyTerryFull(mu=START, sigma=START_DOUBT, beta=123, tau=4)


class Strength(NamedTuple):
    value: float = START
    doubt: float = START_DOUBT


def after_race(own: Strength, rival: Strength, score: float) -> Strength:
    """`score` is 1 for a win, 0.5 for a draw and 0 for a loss."""
    teams = [[MODEL.rating(*own)], [MODEL.rating(*rival)]]
    ((rated,), _) = MODEL.rate(teams, scores=[score, 1 - score])
    ceiling = max(own.value, rival.value + MOST_ABOVE_THE_BEATEN)
    return Strength(min(rated.mu, ceiling), rated.sigma)
