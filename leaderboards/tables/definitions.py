"""Which leaderboards there are, and the SQL that gives each member's value on one."""

import datetime
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

from django.utils import timezone

from games import days
from games.boards.modes import RANKED_MODES, Mode
from games.engine import rules
from leaderboards.models import Kind
from leaderboards.rating_formula import PROVISIONAL_RACES

FORM_ROUNDS, FORM_LEAST_ROUNDS, FORM_DAYS = 20, 10, 30
MISSED = rules.EASY.score(won=False, guesses=0)
# A round costs at most this. A lost or coached one costs exactly this, so it never helps.
WORST_COST = 5
WEEK = 7 * days.DAY
# Anybody can learn the daily's code elsewhere first. So among strangers a lucky shot sorts after
# every other win of its day, and counts as an ordinary round in its week.
AFTER_RANKED_WINS, LUCKY_GUESSES = 100, 5
IS_LUCKY = "EXISTS (SELECT FROM leaderboards_luckyshot WHERE result_id = counted.id)"

LISTED = """
    member.is_active AND member.on_leaderboards AND NOT member.barred_from_leaderboards
    AND (member.suspended_until IS NULL OR member.suspended_until <= %(now)s)
    AND (%(users)s::bigint[] IS NULL OR member.id = ANY(%(users)s))
"""
COUNTED = f"""
    SELECT member.id AS user_id, result.*
    FROM games_result AS result
    JOIN accounts_player AS player ON player.id = result.player_id
    JOIN accounts_user AS member ON member.id = player.user_id
    WHERE result.ranked AND NOT result.voided AND result.mode = ANY(%(modes)s) AND {LISTED}
"""

# Each selects user_id, value and seconds. All but the rating read `counted`. Those in which
# lucky shots matter also select among_friends.
VALUES: dict[str, str] = {
    Kind.DAILY: f"""
        SELECT user_id, seconds, score AS among_friends,
               score + CASE WHEN {IS_LUCKY} THEN {AFTER_RANKED_WINS} ELSE 0 END AS value
        FROM counted
        WHERE date = %(date)s AND won AND NOT assisted AND finished_at < %(day_ends)s
    """,
    Kind.WEEK: f"""
        SELECT user_id, 0 AS seconds, guesses AS among_friends, guesses + added AS value
        FROM (
            SELECT user_id,
                   {MISSED} * (least(%(today)s - %(date)s, 6) + 1) - sum({MISSED} - score)
                       AS guesses,
                   sum(CASE WHEN score < {LUCKY_GUESSES} AND {IS_LUCKY}
                            THEN {LUCKY_GUESSES} - score ELSE 0 END) AS added
            FROM counted WHERE date BETWEEN %(date)s AND %(date)s + 6 AND NOT assisted
            GROUP BY user_id
        ) AS week
    """,
    Kind.BEST: """
        SELECT user_id, max(points) AS value, 0 AS seconds FROM counted
        WHERE difficulty = %(difficulty)s AND won AND NOT assisted AND score > 1
          AND (%(date)s::date IS NULL OR finished_at >= %(day_begins)s)
        GROUP BY user_id
    """,
    # An assisted round stays in, with its 0 points, or a hint would erase a bad round.
    Kind.FORM: f"""
        SELECT user_id, round(avg(points), 2) AS value, 0 AS seconds
        FROM (
            SELECT user_id, points, row_number() OVER (
                PARTITION BY user_id ORDER BY finished_at DESC, id DESC
            ) AS back
            FROM counted
            WHERE difficulty = %(difficulty)s AND finished_at > %(form_since)s
        ) AS recent
        WHERE back <= {FORM_ROUNDS}
        GROUP BY user_id HAVING count(*) >= {FORM_LEAST_ROUNDS}
    """,
    Kind.ACCURACY: f"""
        SELECT user_id, round(avg(cost)::numeric, 3) AS value, 0 AS seconds
        FROM (
            SELECT user_id,
                   CASE WHEN won AND NOT assisted THEN least(review.cost, {WORST_COST})
                        ELSE {WORST_COST} END AS cost,
                   row_number() OVER (
                       PARTITION BY user_id ORDER BY finished_at DESC, id DESC
                   ) AS back
            FROM counted LEFT JOIN games_review AS review USING (board_id)
            WHERE difficulty = 'easy' AND (review.cost IS NOT NULL OR assisted OR NOT won)
        ) AS recent
        WHERE back <= {FORM_ROUNDS}
        GROUP BY user_id HAVING count(*) >= {FORM_LEAST_ROUNDS}
    """,
    Kind.RATING: f"""
        SELECT user_id, round(value) AS value, 0 AS seconds
        FROM leaderboards_rating JOIN accounts_user AS member ON member.id = user_id
        WHERE races >= {PROVISIONAL_RACES} AND raced_at > %(form_since)s AND {LISTED}
    """,
    # Counting back from the latest result, the streak is the days that have no gap or loss.
    Kind.STREAK: """
        SELECT user_id, count(*) AS value, 0 AS seconds
        FROM (
            SELECT user_id, player_id, date, first_value(date) OVER back AS latest,
                   row_number() OVER back AS nth,
                   bool_and(won AND NOT assisted) OVER back AS unbeaten
            FROM counted
            WINDOW back AS (PARTITION BY user_id ORDER BY date DESC)
        ) AS run
        WHERE unbeaten AND date + nth::int - 1 = latest AND (
            latest >= %(today)s - 1 OR latest = %(oldest_open)s - 1 AND player_id IN (
                SELECT player_id FROM games_board
                WHERE mode = 'daily' AND status = 'playing' AND started_at IS NOT NULL
                  AND date = %(oldest_open)s
            )
        )
        GROUP BY user_id
    """,
}


@dataclass(frozen=True)
class LeaderboardSpec:
    kind: str
    difficulty: str = ""
    date: datetime.date | None = None
    """A daily's date, or the Monday on which its week begins."""

    @classmethod
    def daily(cls, date: datetime.date) -> Self:
        return cls(Kind.DAILY, date=date)

    @property
    def key(self) -> str:
        return ":".join(str(part) for part in (self.kind, self.difficulty, self.date) if part)

    @property
    def modes(self) -> list[str]:
        if self.kind == Kind.ACCURACY:
            return list(map(str, RANKED_MODES))
        return [str(Mode.UNLIMITED if self.kind in (Kind.BEST, Kind.FORM) else Mode.DAILY)]

    def counts(self, mode: str, difficulty: str) -> bool:
        return (
            self.kind != Kind.RATING and mode in self.modes and self.difficulty in ("", difficulty)
        )

    @property
    def has_lucky_shots(self) -> bool:
        return self.kind in (Kind.DAILY, Kind.WEEK)

    @property
    def order(self) -> str:
        is_lowest_first = self.kind in (Kind.DAILY, Kind.WEEK, Kind.ACCURACY)
        return "value, seconds" if is_lowest_first else "value DESC"

    @property
    def values(self) -> str:
        return f"WITH counted AS NOT MATERIALIZED ({COUNTED}) {VALUES[self.kind]}"

    def parameters(self, user_ids: Collection[int] | None = None) -> dict[str, Any]:
        now = timezone.now()
        return {
            "key": self.key,
            "users": None if user_ids is None else list(user_ids),
            "modes": self.modes,
            "difficulty": self.difficulty,
            "date": self.date,
            "day_begins": self.date and days.end_of(self.date - days.DAY),
            "day_ends": self.date and days.end_of(self.date),
            "now": now,
            "today": days.date_at(now),
            "oldest_open": days.oldest_open_date(),
            "form_since": now - FORM_DAYS * days.DAY,
        }


def monday_of(day: datetime.date) -> datetime.date:
    return day - day.weekday() * days.DAY


def this_monday() -> datetime.date:
    return monday_of(days.today())


def last_week() -> LeaderboardSpec:
    return LeaderboardSpec(Kind.WEEK, date=this_monday() - WEEK)


def current_tables() -> list[LeaderboardSpec]:
    """Returns the leaderboards that a new result, or the passing of time, can change."""
    tables = [
        LeaderboardSpec.daily(days.today()),
        LeaderboardSpec(Kind.WEEK, date=this_monday()),
        LeaderboardSpec(Kind.STREAK),
    ]
    tables += [LeaderboardSpec(Kind.ACCURACY, rules.EASY.name), LeaderboardSpec(Kind.RATING)]
    for name in rules.DIFFICULTIES:
        tables += [
            LeaderboardSpec(Kind.BEST, name),
            LeaderboardSpec(Kind.BEST, name, this_monday()),
        ]
        tables.append(LeaderboardSpec(Kind.FORM, name))
    return tables
