"""Pages of what has been computed. Nothing here grows with the number of results."""

import datetime
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.db.models import Q
from django.utils import timezone
from ninja import Schema
from pydantic import BaseModel, Field

from accounts.members import friends_of
from accounts.models import User
from common.refusals import Malformed, NeedsAccount, NotFound
from games import days
from games.boards.models import Result
from games.boards.schemas import DifficultyName
from leaderboards.standings.models import Entry, Kind, Leaderboard
from leaderboards.standings.tables import Table, this_monday

PAGE_SIZE = 25
FIRST_DATE = datetime.date(2000, 1, 1)


class Filters(Schema):
    difficulty: DifficultyName = "easy"
    period: Literal["all", "week"] = "all"
    date: datetime.date | None = Field(default=None, description="Today unless given.")
    scope: Literal["all", "friends"] = "all"
    page: int = Field(default=1, ge=1)


class Place(BaseModel):
    rank: int
    name: str
    value: int | float
    seconds: int | None = Field(description="For the daily, where it breaks ties.")


class Standings(BaseModel):
    entries: list[Place]
    me: Place | None
    pages: int
    computed_at: datetime.datetime | None


def table_for(kind: str, filters: Filters) -> Table:
    if kind not in Kind.values:
        raise NotFound("There is no such leaderboard. Choose daily, best, form or streak.")
    date = filters.date or days.today()
    if not FIRST_DATE <= date <= days.today():
        raise Malformed("There is no leaderboard for that date.")
    if kind == Kind.DAILY:
        return Table.daily(date)
    if kind == Kind.STREAK:
        return Table(kind)
    weekly = kind == Kind.BEST and filters.period == "week"
    return Table(kind, filters.difficulty, this_monday() if weekly else None)


def standings(kind: str, filters: Filters, viewer: User | None) -> Standings:
    key = table_for(kind, filters).key
    board = Leaderboard.objects.filter(key=key).first() or Leaderboard(key=key)
    # Whoever has just left the tables is gone at once, though a job closes the gap.
    shown = Entry.objects.filter(user__on_leaderboards=True, user__barred_from_leaderboards=False)
    shown = shown.exclude(user__suspended_until__gt=timezone.now())
    entries = shown.filter(leaderboard=key).select_related("user").order_by("position")
    before = (filters.page - 1) * PAGE_SIZE
    circle = None
    if filters.scope == "friends":
        if viewer is None:
            raise NeedsAccount("Sign in to see your friends' places.")
        members = [viewer.pk, *friends_of(viewer).values_list("pk", flat=True)]
        circle = _ranked_again(list(entries.filter(user__in=members)))

    pages = max(1, math.ceil((board.size if circle is None else len(circle)) / PAGE_SIZE))
    if filters.page > pages:
        raise NotFound("This leaderboard has no such page.")
    on_page = range(before + 1, before + PAGE_SIZE + 1)
    # The page and the viewer's own place in one query, and so from one computation.
    wanted = Q(position__range=(on_page[0], on_page[-1])) | Q(user=viewer.pk if viewer else 0)
    found = list(entries.filter(wanted)) if circle is None else circle
    return Standings(
        entries=[_place(entry, kind) for entry in found if entry.position in on_page],
        me=next((_place(entry, kind) for entry in found if entry.user == viewer), None),
        pages=pages,
        computed_at=board.computed_at,
    )


def _ranked_again(entries: list[Entry]) -> Sequence[Entry]:
    first_with_rank: dict[int, int] = {}
    for position, entry in enumerate(entries, start=1):
        entry.position, entry.rank = position, first_with_rank.setdefault(entry.rank, position)
    return entries


def _place(entry: Entry, kind: str) -> Place:
    return Place(
        rank=entry.rank,
        name=entry.user.username,
        value=entry.value if kind == Kind.FORM else int(entry.value),
        seconds=entry.seconds if kind == Kind.DAILY else None,
    )


@dataclass
class Crowd:
    """How everyone did on one daily. It has the shape that the distribution chart draws."""

    played: int
    won: int
    distribution: list[int]
    most_wins: int
    average_score: float | None


def crowd_on(date: datetime.date, own: Result | None, limit: int) -> Crowd:
    board = Leaderboard.objects.filter(key=Table.daily(date).key).first() or Leaderboard()
    counts = [board.scores.get(str(score), 0) for score in range(1, limit + 2)]
    if own and not (board.computed_at and board.computed_at >= own.finished_at):
        counts[own.score - 1] += 1  # Too recent to have been counted.
    played, wins = sum(counts), counts[:limit]
    total = sum(score * count for score, count in enumerate(counts, start=1))
    return Crowd(
        played=played,
        won=sum(wins),
        distribution=wins,
        most_wins=max(wins),
        average_score=total / played if played else None,
    )
