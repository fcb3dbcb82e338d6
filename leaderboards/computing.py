"""Writing the tables. Each changes in one transaction, so readers see it whole, old or new."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Count
from django.utils import timezone

from accounts.models import User
from games import days
from games.models import DailyCode, Mode, Result
from leaderboards.models import Change, Kind, Leaderboard
from leaderboards.tables import Table, current_tables

REFRESH_LOCK = 0xC0DE
CHANGES_AT_A_TIME = 10_000

INSERT = """
    INSERT INTO leaderboards_entry (leaderboard_id, user_id, value, seconds, rank, position)
    SELECT %(key)s, user_id, value, seconds,
           rank() OVER (ORDER BY {order}), row_number() OVER (ORDER BY {order}, user_id)
    FROM ({values}) AS standing
"""
RENUMBER = """
    UPDATE leaderboards_entry AS entry SET rank = fresh.rank, position = fresh.position
    FROM (
        SELECT id, rank() OVER (ORDER BY {order}) AS rank,
               row_number() OVER (ORDER BY {order}, user_id) AS position
        FROM leaderboards_entry WHERE leaderboard_id = %(key)s
    ) AS fresh
    WHERE entry.id = fresh.id AND (entry.rank, entry.position) <> (fresh.rank, fresh.position)
"""


@transaction.atomic
def rebuild(table: Table) -> None:
    Leaderboard.objects.get_or_create(key=table.key)
    board = Leaderboard.objects.select_for_update(no_key=True).get(key=table.key)
    board.computed_at = timezone.now()
    board.entries.all().delete()
    board.size = _run(INSERT, table)
    board.scores = _scores(table)
    board.save()


def rebuild_all(*, past_too: bool = False) -> None:
    current = current_tables()
    for table in [*current, *_past_dailies(only_unfinished=not past_too)]:
        rebuild(table)
    past_weeks = Leaderboard.objects.filter(key__startswith=Kind.BEST)
    past_weeks.exclude(key__in=[table.key for table in current]).delete()


def apply_changes() -> None:
    """Rebuild what the waiting changes touch: once, however many there are."""
    with _only_runner() as is_ours:
        changes = list(Change.objects.select_related("user")[:CHANGES_AT_A_TIME]) if is_ours else []
        if not changes:
            return
        touched = {(change.mode, name) for change in changes for name in (change.difficulty, "")}
        for table in current_tables():
            if (table.mode, table.difficulty) in touched:
                rebuild(table)
        for user in {change.user for change in changes if change.user}:
            place_again(user)
        # Last, so that a run killed halfway leaves its work for the next.
        Change.objects.filter(pk__in=[change.pk for change in changes]).delete()


@transaction.atomic
def place_again(user: User) -> None:
    """Put one member where they now belong in every computed table, which may be nowhere."""
    dates = Result.objects.filter(player__user=user, mode=Mode.DAILY).values_list("date", flat=True)
    dailies = [Table.daily(date) for date in dates if date]
    tables = {table.key: table for table in [*current_tables(), *dailies]}
    boards = Leaderboard.objects.filter(key__in=tables).order_by("key")
    for board in boards.select_for_update(no_key=True):
        table = tables[board.key]
        removed, _ = board.entries.filter(user=user).delete()
        added = _run(INSERT, table, user.pk)
        if removed or added:
            _run(RENUMBER, table)
            board.size += added - removed
        board.scores = _scores(table)
        board.save(update_fields=["size", "scores"])


def _scores(table: Table) -> dict[int, int]:
    """For a daily, how many got each score. Guests count too, since it names nobody."""
    if table.kind != Kind.DAILY:
        return {}
    everyone = Result.objects.filter(mode=Mode.DAILY, date=table.date, voided=False)
    return dict(everyone.values_list("score").annotate(Count("pk")))


def _past_dailies(*, only_unfinished: bool) -> list[Table]:
    """A day's table is final once computed after its last round could end."""
    dates = DailyCode.objects.filter(date__lt=days.today()).values_list("date", flat=True)
    computed = dict(Leaderboard.objects.values_list("key", "computed_at"))

    def is_final(date: datetime.date) -> bool:
        computed_at = computed.get(Table.daily(date).key)
        return computed_at is not None and computed_at > days.deadline(date)

    return [Table.daily(date) for date in dates if not (only_unfinished and is_final(date))]


def _run(statement: str, table: Table, user_id: int | None = None) -> int:
    with connection.cursor() as cursor:
        sql = statement.format(order=table.order, values=table.values)
        cursor.execute(sql, table.parameters(user_id))
        return int(cursor.rowcount)


@contextmanager
def _only_runner() -> Iterator[bool]:
    """Slow refreshes must not pile up in every worker. Postgres frees the lock if this one dies."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [REFRESH_LOCK])
        (is_ours,) = cursor.fetchone()
        try:
            yield is_ours
        finally:
            if is_ours:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [REFRESH_LOCK])
