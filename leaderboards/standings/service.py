"""Writing the tables. Each changes in one transaction, so readers see it whole, old or new."""

import datetime
from functools import partial

from django.db import connection, transaction
from django.db.models import Count, Q
from django.utils import timezone

from accounts.models import User
from games import days
from games.boards.models import Result
from games.boards.modes import Mode
from games.daily import service as daily
from games.daily.models import DailyCode
from leaderboards.standings.models import Change, Kind, Leaderboard
from leaderboards.standings.tables import Table, current_tables, last_week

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


def rebuild(table: Table) -> None:
    began = timezone.now()
    if table.kind == Kind.DAILY:
        daily.settle_overdue()  # A table begun after its day's deadline is final.
    with transaction.atomic():
        Leaderboard.objects.get_or_create(key=table.key)
        board = Leaderboard.objects.select_for_update(no_key=True).get(key=table.key)
        board.computed_at = began
        board.entries.all().delete()
        board.size = _run(INSERT, table)
        board.scores = scores_on(table.date) if table.kind == Kind.DAILY else {}
        board.save()


def rebuild_all(*, past_too: bool = False) -> None:
    current = [*current_tables(), last_week()]
    for table in [*current, *_past_dailies(only_unfinished=not past_too)]:
        rebuild(table)
    past_weeks = Leaderboard.objects.filter(
        Q(key__startswith=Kind.BEST) | Q(key__startswith=Kind.WEEK)
    )
    past_weeks.exclude(key__in=[table.key for table in current]).delete()


def apply_changes() -> None:
    """Rebuild what the waiting changes touch: once, however many there are."""
    changes = list(Change.objects.select_related("user")[:CHANGES_AT_A_TIME])
    touched = {(change.mode, name) for change in changes for name in (change.difficulty, "")}
    tables = [
        table
        for table in current_tables()
        if any((cause, table.difficulty) in touched for cause in table.causes)
    ]
    users = {change.user for change in changes if change.user}
    voided = {change.user for change in changes if change.user and change.mode}
    steps = [
        *(partial(rebuild, table) for table in tables),
        *(partial(place_again, user) for user in users),
        *(partial(recount_dailies, user) for user in voided),
    ]
    for step in steps:
        with transaction.atomic():
            if not _is_only_runner():
                return
            step()
    # Last, so that a run killed halfway leaves its work for the next.
    Change.objects.filter(pk__in=[change.pk for change in changes]).delete()


@transaction.atomic
def place_again(user: User, *, wait: bool = True) -> None:
    """Put one member where they now belong in every computed table, which may be nowhere.

    Without `wait`, it passes over the tables that are being rebuilt.
    """
    for board, table in _locked([*current_tables(), last_week(), *_dailies_of(user)], wait):
        removed, _ = board.entries.filter(user=user).delete()
        added = _run(INSERT, table, user.pk)
        if removed or added:
            _run(RENUMBER, table)
            board.size += added - removed
            board.save(update_fields=["size"])


@transaction.atomic
def recount_dailies(user: User, *, wait: bool = True) -> None:
    """How everyone did, on each day that this member played."""
    for board, table in _locked(_dailies_of(user), wait):
        board.scores = scores_on(table.date)
        board.save(update_fields=["scores"])


def _dailies_of(user: User) -> list[Table]:
    dates = Result.objects.filter(player__user=user, mode=Mode.DAILY).values_list("date", flat=True)
    return [Table.daily(date) for date in dates if date]


def _locked(tables: list[Table], wait: bool) -> list[tuple[Leaderboard, Table]]:
    by_key = {table.key: table for table in tables}
    boards = Leaderboard.objects.filter(key__in=by_key).order_by("key")
    free = boards.select_for_update(no_key=True, skip_locked=not wait)
    return [(board, by_key[board.key]) for board in free]


def scores_on(date: datetime.date | None) -> dict[str, int]:
    """How many got each score on a daily. Guests count too, since it names nobody."""
    everyone = Result.objects.filter(mode=Mode.DAILY, date=date, voided=False, set_aside=False)
    return {str(score): many for score, many in everyone.values_list("score").annotate(Count("pk"))}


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


def _is_only_runner() -> bool:
    """Slow refreshes must not pile up in every worker.

    The lock ends with the transaction, since a pooler may give the next one another session.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [REFRESH_LOCK])
        return bool(cursor.fetchone()[0])
