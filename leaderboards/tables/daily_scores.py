"""How everyone did on one daily code, guests included, and where one result stands among them."""

import datetime
from collections import Counter
from dataclasses import dataclass

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import Q, Sum

from games.boards.models import Result
from leaderboards.models import Leaderboard, Tier
from leaderboards.tables.computing import dailies_on, waiting_results
from leaderboards.tables.definitions import MISSED, LeaderboardSpec


@dataclass
class Bar:
    score: int
    players: int
    height: float
    """It is a percentage of the tallest bar."""
    is_own: bool

    @property
    def is_loss(self) -> bool:
        return self.score == MISSED


@dataclass
class Crowd:
    bars: list[Bar]
    played: int
    won: int


def crowd_on(date: datetime.date, own: Result | None) -> Crowd:
    scores = _scores_on(date)
    counts = {score: scores[str(score)] for score in range(1, MISSED + 1)}
    played, tallest = sum(counts.values()), max(1, *counts.values())
    bars = [
        Bar(score, count, round(100 * count / tallest, 1), bool(own and own.score == score))
        for score, count in counts.items()
    ]
    return Crowd(bars, played, played - counts[MISSED])


def _scores_on(date: datetime.date) -> Counter[str]:
    """Adds the pending results to the stored counts. One query reads both, so none is missed."""
    scores = dailies_on(date).values_list("score", flat=True)
    stored = Leaderboard.objects.filter(key=LeaderboardSpec.daily(date).key).exclude(
        computed_at=None
    )
    waiting = ArraySubquery(scores.filter(pk__in=waiting_results()))
    counted, new = stored.values_list("scores", waiting).first() or ({}, scores)
    return Counter(counted) + Counter(map(str, new))


def place_of(win: Result, date: datetime.date) -> int:
    """Returns the place that this win has among members, even if it is not on the leaderboard."""
    ahead = Q(value__lt=win.score) | Q(value=win.score, seconds__lt=win.seconds)
    tiers = Tier.objects.filter(ahead, leaderboard=LeaderboardSpec.daily(date).key)
    return int(tiers.aggregate(members=Sum("size", default=0))["members"]) + 1
