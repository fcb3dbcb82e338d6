"""Updating the leaderboards. Each changes in one transaction, so readers see it whole."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection

from django.db import connection, transaction
from django.db.models import Count, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import days
from games.boards.models import Result
from games.boards.modes import Mode
from games.daily import dailies
from games.daily.models import DailyCode
from games.engine import rules
from leaderboards.models import Change, Kind, Leaderboard
from leaderboards.tables import entries
from leaderboards.tables.definitions import LeaderboardSpec, current_tables, last_week

REFRESH_LOCK = 0xC0DE
CHANGES_AT_A_TIME = 10_000

Cause = Change.Cause


def rebuild(table: LeaderboardSpec) -> None:
    began = timezone.now()
    if table.kind == Kind.DAILY:
        dailies.settle_overdue()  # Overdue rounds must be lost before a past day's table is final.
    with transaction.atomic():
        Leaderboard.objects.get_or_create(key=table.key)
        leaderboard = _locked([table])[table]
        _refill(leaderboard, table)
        leaderboard.computed_at = began
        leaderboard.save()


def rebuild_all(*, past_too: bool = False) -> None:
    current = [*current_tables(), last_week()]
    for table in [*current, *_past_dailies(only_unfinished=not past_too)]:
        rebuild(table)
    past_weeks = Leaderboard.objects.filter(
        Q(key__startswith=Kind.BEST) | Q(key__startswith=Kind.WEEK)
    )
    past_weeks.exclude(key__in=[table.key for table in current]).delete()


@transaction.atomic
def apply_changes() -> None:
    """Recomputes the entries of the members whom the pending `Change` rows name."""
    if not _is_only_runner():
        return
    # After a backlog, Postgres expects many changes, and would read every result to join them.
    results = Prefetch("result", Result.objects.select_related("player"))
    changes = list(Change.objects.prefetch_related(results)[:CHANGES_AT_A_TIME])
    current = current_tables()
    touching: dict[LeaderboardSpec, list[Change]] = defaultdict(list)
    for change in changes:
        for table in _touched_by(change, current):
            touching[table].append(change)
    new = [Leaderboard(key=key) for key in sorted(table.key for table in touching)]
    Leaderboard.objects.bulk_create(new, ignore_conflicts=True)
    leaderboards = _locked(touching)
    Change.objects.filter(pk__in=[change.pk for change in changes]).delete()
    for table, leaderboard in leaderboards.items():
        is_of_today = (
            leaderboard.computed_at and days.date_at(leaderboard.computed_at) == days.today()
        )
        if table in current and not is_of_today:
            _refill(leaderboard, table)  # Midnight moves everybody's week and streak.
        else:
            _update(leaderboard, table, touching[table])
        if table in current:
            leaderboard.computed_at = timezone.now()
        leaderboard.save()


def _update(leaderboard: Leaderboard, table: LeaderboardSpec, changes: list[Change]) -> None:
    named = {each.result.player.user_id if each.result else each.user_id for each in changes}
    if movers := [user_id for user_id in named if user_id]:
        leaderboard.size += entries.replace(table, movers)
    if table.kind != Kind.DAILY:
        return
    if any(change.cause == Cause.RECOUNT for change in changes):
        leaderboard.scores = _counted_scores(table)
    else:
        leaderboard.scores = _with_new(leaderboard, table, changes)


def _touched_by(change: Change, current: list[LeaderboardSpec]) -> list[LeaderboardSpec]:
    if result := change.result:
        tables = [
            table
            for table in current
            if table.kind != Kind.DAILY and result.ranked
            if table.counts(result.mode, result.difficulty)
        ]
        if result.mode == Mode.DAILY and result.date:
            tables.append(LeaderboardSpec.daily(result.date))
        return tables
    if change.cause == Cause.REVIEW:
        return [LeaderboardSpec(Kind.ACCURACY, rules.EASY.name)]
    if change.cause == Cause.RATING:
        return [LeaderboardSpec(Kind.RATING)]
    if change.user_id is None:
        return [LeaderboardSpec.daily(days.today())]
    return [*current, last_week(), *_dailies_of(change.user_id)]


@transaction.atomic
def place_again(user: User, *, wait: bool = True) -> None:
    """Recomputes one member's entry on every leaderboard.

    Without `wait`, it skips those that are being rebuilt.
    """
    tables = [*current_tables(), last_week(), *_dailies_of(user.pk)]
    for table, leaderboard in _locked(tables, wait).items():
        leaderboard.size += entries.replace(table, [user.pk])
        leaderboard.save(update_fields=["size"])


@transaction.atomic
def recount_dailies(user: User) -> None:
    """Recounts everybody's scores for the days that this member played, skipping locked ones."""
    for table, leaderboard in _locked(_dailies_of(user.pk), wait=False).items():
        leaderboard.scores = _counted_scores(table)
        leaderboard.save(update_fields=["scores"])


def dailies_on(date: datetime.date | None) -> QuerySet[Result]:
    """The results in a daily's chart. Guests count too, since the chart names nobody."""
    return Result.objects.filter(mode=Mode.DAILY, date=date, voided=False, set_aside=False)


def waiting_results() -> QuerySet[Change, int]:
    """The results that no leaderboard's stored `scores` include yet."""
    return Change.objects.filter(result__isnull=False).values_list("result", flat=True)


def _counted_scores(table: LeaderboardSpec) -> dict[str, int]:
    counted = dailies_on(table.date).exclude(pk__in=waiting_results())
    return {str(score): many for score, many in counted.values_list("score").annotate(Count("pk"))}


def _with_new(
    leaderboard: Leaderboard, table: LeaderboardSpec, changes: list[Change]
) -> dict[str, int]:
    new = dailies_on(table.date).filter(pk__in=[change.result_id for change in changes])
    return Counter(leaderboard.scores) + Counter(map(str, new.values_list("score", flat=True)))


def _refill(leaderboard: Leaderboard, table: LeaderboardSpec) -> None:
    leaderboard.entries.all().delete()
    leaderboard.tiers.all().delete()
    leaderboard.size = entries.fill(table)
    leaderboard.scores = _counted_scores(table) if table.kind == Kind.DAILY else {}


def _dailies_of(user_id: int) -> list[LeaderboardSpec]:
    played = Result.objects.filter(player__user=user_id, mode=Mode.DAILY)
    return [LeaderboardSpec.daily(date) for date in played.values_list("date", flat=True) if date]


def _locked(
    tables: Collection[LeaderboardSpec], wait: bool = True
) -> dict[LeaderboardSpec, Leaderboard]:
    by_key = {table.key: table for table in tables}
    leaderboards = Leaderboard.objects.filter(key__in=by_key).order_by("key")
    free = leaderboards.select_for_update(no_key=True, skip_locked=not wait)
    return {by_key[leaderboard.key]: leaderboard for leaderboard in free}


def _past_dailies(*, only_unfinished: bool) -> list[LeaderboardSpec]:
    """A day's table is final once computed after its last round could end."""
    dates = DailyCode.objects.filter(date__lt=days.today()).values_list("date", flat=True)
    computed = dict(Leaderboard.objects.values_list("key", "computed_at"))

    def is_final(date: datetime.date) -> bool:
        computed_at = computed.get(LeaderboardSpec.daily(date).key)
        return computed_at is not None and computed_at > days.deadline(date)

    return [
        LeaderboardSpec.daily(date) for date in dates if not (only_unfinished and is_final(date))
    ]


def _is_only_runner() -> bool:
    """Slow refreshes must not pile up in every worker.

    The lock ends with the transaction, since a pooler may give the next one another session.
    """
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [REFRESH_LOCK])
        return bool(cursor.fetchone()[0])
