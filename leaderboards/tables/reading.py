"""Reading one page of a computed leaderboard, at a cost that does not grow with results."""

import datetime
import math
from typing import Literal

from django.utils.translation import gettext as _
from ninja import Schema
from pydantic import BaseModel, Field

from accounts.access import friends_of
from accounts.models import User
from common.errors import Malformed, NeedsAccount, NotFound
from games import days
from games.boards.models import Result
from games.boards.schemas import DifficultyName
from games.engine import rules
from leaderboards.models import Kind, Leaderboard
from leaderboards.tables import entries
from leaderboards.tables.definitions import (
    AFTER_RANKED_WINS,
    FORM_LEAST_ROUNDS,
    MISSED,
    LeaderboardSpec,
    last_week,
    monday_of,
    this_monday,
)
from leaderboards.tables.entries import RankedEntry

PAGE_SIZE = 25
MEANS = (Kind.FORM, Kind.ACCURACY)
FIRST_DATE = datetime.date(2000, 1, 1)


class Filters(Schema):
    difficulty: DifficultyName = "easy"
    period: Literal["all", "week"] = "all"
    date: datetime.date | None = Field(
        default=None,
        description="Today unless given. For `week`, any day of this week or the last.",
    )
    scope: Literal["all", "friends"] = "all"
    page: int = Field(default=1, ge=1)


class Place(BaseModel):
    rank: int
    name: str
    value: int | float
    seconds: int | None = Field(description="For the daily, where it breaks ties.")
    lucky: bool = Field(description="A lucky shot at the daily, listed after the ranked wins.")


class Standings(BaseModel):
    entries: list[Place]
    me: Place | None
    rounds_needed: int | None = Field(
        description="For `form` and `accuracy`: how many more rounds the member needs for a place."
    )
    pages: int
    computed_at: datetime.datetime | None


def table_for(kind: str, filters: Filters) -> LeaderboardSpec:
    if kind not in Kind.values:
        raise NotFound(_("There is no such leaderboard."))
    date = filters.date or days.today()
    if not FIRST_DATE <= date <= days.today():
        raise Malformed(_("There is no leaderboard for that date."))
    if kind == Kind.DAILY:
        return LeaderboardSpec.daily(date)
    if kind == Kind.WEEK:
        return LeaderboardSpec(kind, date=monday_of(date))
    if kind == Kind.ACCURACY:
        return LeaderboardSpec(kind, rules.EASY.name)
    if kind in (Kind.STREAK, Kind.RATING):
        return LeaderboardSpec(kind)
    weekly = kind == Kind.BEST and filters.period == "week"
    return LeaderboardSpec(kind, filters.difficulty, this_monday() if weekly else None)


def standings(kind: str, filters: Filters, viewer: User | None) -> Standings:
    table = table_for(kind, filters)
    leaderboard = Leaderboard.objects.filter(key=table.key).first() or Leaderboard()
    page = range((filters.page - 1) * PAGE_SIZE, filters.page * PAGE_SIZE)
    own = [viewer.pk] if viewer else []
    circle = None
    if filters.scope == "friends":
        if viewer is None:
            raise NeedsAccount(_("Sign in to see your friends’ places."))
        friends = friends_of(viewer).values_list("pk", flat=True)
        circle = _among_friends(table, entries.read(table, range(0), [*own, *friends]), page)

    pages = max(1, math.ceil((leaderboard.size if circle is None else len(circle)) / PAGE_SIZE))
    if filters.page > pages:
        raise NotFound(_("This leaderboard has no such page."))
    lines = entries.read(table, page, own) if circle is None else circle
    return Standings(
        entries=[_place(line, kind) for line in lines if line.on_page],
        me=next((_place(line, kind) for line in lines if line.user_id in own), None),
        rounds_needed=_rounds_needed(table, viewer) if viewer and kind in MEANS else None,
        pages=pages,
        computed_at=leaderboard.computed_at,
    )


def _rounds_needed(table: LeaderboardSpec, viewer: User) -> int:
    counted = Result.objects.filter(
        player__user=viewer,
        ranked=True,
        voided=False,
        mode__in=table.modes,
        difficulty=table.difficulty,
    )
    if table.kind == Kind.FORM:
        counted = counted.filter(finished_at__gt=table.parameters()["form_since"])
    return FORM_LEAST_ROUNDS - counted[:FORM_LEAST_ROUNDS].count()


def _among_friends(
    table: LeaderboardSpec, lines: list[RankedEntry], page: range
) -> list[RankedEntry]:
    """Ranks a few members again. Between them, a lucky shot is a win like any other."""
    if table.has_lucky_shots:
        lines.sort(key=lambda line: (line.among_friends, line.seconds, line.user_id))
    ranks: dict[tuple[float, int], int] = {}
    for ahead, line in enumerate(lines):
        line.value, line.on_page = line.among_friends, ahead in page
        line.rank = ranks.setdefault((line.value, line.seconds), ahead + 1)
    return lines


def _place(line: RankedEntry, kind: str) -> Place:
    lucky = kind == Kind.DAILY and line.value > AFTER_RANKED_WINS
    value = line.among_friends if lucky else line.value
    return Place(
        rank=line.rank,
        name=line.name,
        value=value if kind in MEANS else int(value),
        lucky=lucky,
        seconds=line.seconds if kind == Kind.DAILY else None,
    )


def last_weeks_winners(viewer: User) -> list[Place]:
    """Returns the winners among the viewer and their friends, if at least two of them played."""
    places = standings(Kind.WEEK, Filters(scope="friends", date=last_week().date), viewer).entries
    winners = [place for place in places if place.rank == 1 and place.value != 7 * MISSED]
    return winners if len(places) > 1 else []
