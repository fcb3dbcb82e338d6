"""The SQL for one leaderboard's entries. A writer must hold the leaderboard's lock."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db import connection

from leaderboards.tables.definitions import LeaderboardSpec

# WITH_TIERS wraps ADD or REMOVE, and keeps the sizes of the tiers in step.
ADD = """
    INSERT INTO leaderboards_entry (leaderboard_id, user_id, value, seconds, among_friends)
    SELECT %(key)s, user_id, value, seconds, {among_friends} FROM ({values}) AS standing
    RETURNING value, seconds, 1 AS step
"""
REMOVE = """
    DELETE FROM leaderboards_entry WHERE leaderboard_id = %(key)s AND user_id = ANY(%(users)s)
    RETURNING value, seconds, -1 AS step
"""
WITH_TIERS = """
    WITH moved AS ({move}), tiers AS (
        INSERT INTO leaderboards_tier AS tier (leaderboard_id, value, seconds, size)
        SELECT %(key)s, value, seconds, sum(step) FROM moved GROUP BY value, seconds
        ON CONFLICT (leaderboard_id, value, seconds) DO UPDATE SET size = tier.size + excluded.size
    )
    SELECT coalesce(sum(step), 0) FROM moved
"""
# One statement reads the page and the viewer's place, so that they agree. It leaves out members who
# have just been hidden, until a job closes the gap.
READ = """
    WITH tier AS (
        SELECT value, seconds, size, sum(size) OVER (ORDER BY {order}) - size AS ahead
        FROM leaderboards_tier WHERE leaderboard_id = %(key)s AND size > 0
    ), wanted AS (
        SELECT user_id, value, among_friends, seconds, ahead, true AS on_page FROM tier, LATERAL (
            SELECT user_id, among_friends FROM leaderboards_entry
            WHERE leaderboard_id = %(key)s AND value = tier.value AND seconds = tier.seconds
            ORDER BY user_id OFFSET greatest(%(start)s - ahead, 0)
            LIMIT %(stop)s - greatest(%(start)s, ahead)
        ) AS tied
        WHERE ahead < %(stop)s AND ahead + size > %(start)s
        UNION ALL
        SELECT user_id, value, among_friends, seconds, ahead, false
        FROM leaderboards_entry JOIN tier USING (value, seconds)
        WHERE leaderboard_id = %(key)s AND user_id = ANY(%(users)s)
    )
    SELECT user_id, username, ahead + 1, value, coalesce(among_friends, value), seconds, on_page
    FROM wanted, LATERAL (
        SELECT username FROM accounts_user
        WHERE id = user_id AND on_leaderboards AND NOT barred_from_leaderboards
          AND (suspended_until IS NULL OR suspended_until <= %(now)s)
        LIMIT 1
    ) AS member
    ORDER BY ahead, user_id
"""


@dataclass
class RankedEntry:
    user_id: int
    name: str
    rank: int
    value: float
    among_friends: float
    seconds: int
    on_page: bool


def fill(table: LeaderboardSpec) -> int:
    """Fills an empty leaderboard, and returns its size."""
    return _move(_add(table), table.parameters())


def replace(table: LeaderboardSpec, user_ids: Collection[int]) -> int:
    """Recomputes these members' entries, and returns the change in size."""
    parameters = table.parameters(user_ids)
    return _move(REMOVE, parameters) + _move(_add(table), parameters)


def read(table: LeaderboardSpec, page: range, user_ids: Collection[int]) -> list[RankedEntry]:
    """Returns the entries on the page, which counts from 0, and those of these members."""
    parameters = table.parameters(user_ids) | {"start": page.start, "stop": page.stop}
    with connection.cursor() as cursor:
        cursor.execute(READ.format(order=table.order), parameters)
        return [RankedEntry(*row) for row in cursor]


def _add(table: LeaderboardSpec) -> str:
    among_friends = "among_friends" if table.has_lucky_shots else "NULL"
    return ADD.format(values=table.values, among_friends=among_friends)


def _move(move: str, parameters: dict[str, Any]) -> int:
    with connection.cursor() as cursor:
        cursor.execute(WITH_TIERS.format(move=move), parameters)
        return int(cursor.fetchone()[0])
