"""A player's figures, worked out from their results."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum
from django.db.models.functions import TruncWeek
from pydantic import BaseModel, Field

from accounts.models import Player
from games import days
from games.boards.models import Result
from games.boards.modes import Mode
from games.daily import dailies
from games.days import DAY
from games.engine import rules
from games.stats import records, subtotals
from games.stats.records import Bests, Records
from games.stats.subtotals import ResultGroup


class Tally(BaseModel):
    played: int
    won: int
    win_rate: float
    average_score: float | None
    points: int
    distribution: list[int] = Field(description="Wins in one guess, in two, and so on.")

    @property
    def most_wins(self) -> int:
        return max(self.distribution)


class RatingOut(BaseModel):
    value: int
    races: int
    provisional: bool


class Summary(Tally):
    streak: int
    best_streak: int
    daily: Tally
    difficulties: dict[str, Tally]


class Stats(Summary):
    bests: dict[str, Bests]
    custom_bests: dict[str, Bests] = Field(description="By `level`, for each with a win.")
    records: dict[str, Records] = Field(description="By `level`.")
    rating: RatingOut | None = Field(default=None, description="Null until a rated race.")


class Streaks(NamedTuple):
    current: int
    best: int


class Week(NamedTuple):
    monday: date
    cracked: int
    guesses: int


def results_of(player: Player | None) -> QuerySet[Result]:
    return subtotals.counted(player.results.all()) if player else Result.objects.none()


def dailies_of(player: Player | None) -> QuerySet[Result]:
    # Every daily has a date. Saying so lets Postgres use the index of dated results.
    return results_of(player).filter(mode=Mode.DAILY, date__isnull=False)


def records_of(player: Player | None) -> dict[str, Records]:
    return records.by_level(subtotals.possible_records(player))


def last_level(player: Player | None) -> rules.Level:
    latest = results_of(player).order_by("finished_at", "pk").last()
    return rules.DIFFICULTIES[latest.difficulty] if latest else rules.EASY


def daily_result(player: Player | None, day: date) -> Result | None:
    return dailies_of(player).filter(date=day).order_by("date").first()


def streaks_of(player: Player | None) -> Streaks:
    won_on = dailies_of(player).values_list("date", "won")
    unfinished = dailies.unfinished_daily(player) if player else None
    return count_streaks(
        {day: won for day, won in won_on if day},
        days.today(),
        unfinished.date if unfinished else None,
    )


def best_week_of(player: Player | None) -> Week | None:
    """Ranks weeks as their leaderboard does, where a missed day counts as a loss."""
    cracked = dailies_of(player).filter(won=True)
    by_week = cracked.values_list(TruncWeek("date")).annotate(Count("pk"), Sum("score"))
    loss = rules.EASY.score(won=False, guesses=0)
    return min(
        (Week(*row) for row in by_week),
        key=lambda week: (week.guesses + loss * (7 - week.cracked), week.monday),
        default=None,
    )


def stats_of(player: Player | None) -> Stats:
    summary, held = summary_of(player), records_of(player)
    return Stats(
        **dict(summary),
        bests={name: held[name].bests for name in rules.DIFFICULTIES},
        custom_bests={name: each.bests for name, each in held.items() if name in rules.CUSTOM},
        records=held,
    )


def summary_of(player: Player | None) -> Summary:
    if player:
        dailies.settle_overdue(player)
    groups = subtotals.groups_of(player) if player else []
    streaks = streaks_of(player)
    return Summary(
        **dict(_tally(groups, rules.HARD)),
        streak=streaks.current,
        best_streak=streaks.best,
        daily=_tally([group for group in groups if group.mode == Mode.DAILY], rules.EASY),
        difficulties={
            name: _tally([group for group in groups if group.difficulty == name], level)
            for name, level in rules.DIFFICULTIES.items()
        },
    )


def _tally(groups: Iterable[ResultGroup], longest: rules.Level) -> Tally:
    wins: Counter[int] = Counter()
    played = scores = points = 0
    for group in groups:
        played += group.rounds
        scores += group.score * group.rounds
        points += group.points
        wins[group.score] += group.rounds if group.won else 0
    return Tally(
        played=played,
        won=wins.total(),
        win_rate=round(wins.total() / played, 4) if played else 0,
        average_score=round(scores / played, 2) if played else None,
        points=points,
        distribution=[wins[score] for score in range(1, longest.max_guesses + 1)],
    )


def count_streaks(won_on: Mapping[date, bool], today: date, unfinished: date | None) -> Streaks:
    """Today, and an `unfinished` round of yesterday, are not yet missed."""
    run_ending_on: dict[date, int] = {}
    for day, won in sorted(won_on.items()):
        run_ending_on[day] = run_ending_on.get(day - DAY, 0) + 1 if won else 0
    last = today
    while last not in won_on and last in (today, unfinished):
        last -= DAY
    return Streaks(run_ending_on.get(last, 0), max(run_ending_on.values(), default=0))
