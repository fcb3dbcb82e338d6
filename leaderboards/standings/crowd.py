"""How everyone did on one daily code, guests included, and where one result stands among them."""

import datetime
from dataclasses import dataclass

from django.db.models import Q

from games.boards.models import Result
from leaderboards.standings.models import Entry, Leaderboard
from leaderboards.standings.service import scores_on
from leaderboards.standings.tables import MISSED, Table


@dataclass
class Bar:
    score: int
    players: int
    height: float
    """In percent of the tallest."""
    is_own: bool

    @property
    def is_loss(self) -> bool:
        return self.score == MISSED


@dataclass
class Crowd:
    bars: list[Bar]
    played: int
    won: int
    average_score: float | None


def crowd_on(date: datetime.date, own: Result | None) -> Crowd:
    board = Leaderboard.objects.filter(key=Table.daily(date).key).first() or Leaderboard()
    is_counted = not own or (board.computed_at and board.computed_at >= own.finished_at)
    scores = board.scores if is_counted else scores_on(date)
    counts = {score: scores.get(str(score), 0) for score in range(1, MISSED + 1)}
    played, tallest = sum(counts.values()), max(1, *counts.values())
    bars = [
        Bar(score, count, round(100 * count / tallest, 1), bool(own and own.score == score))
        for score, count in counts.items()
    ]
    total = sum(score * count for score, count in counts.items())
    return Crowd(bars, played, played - counts[MISSED], total / played if played else None)


def place_of(win: Result, date: datetime.date) -> int:
    """Among members, whether or not it is in their table, or has reached it yet."""
    ahead = Q(value__lt=win.score) | Q(value=win.score, seconds__lt=win.seconds)
    return Entry.objects.filter(ahead, leaderboard=Table.daily(date).key).count() + 1
