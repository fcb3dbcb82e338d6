"""A club's week of dailies, scored as a week among friends is, and its past winners.

It is read from the results, because pupils and hidden members have no leaderboard entries.
"""

from dataclasses import dataclass
from datetime import date
from itertools import groupby
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, QuerySet, Sum, Window
from django.db.models.functions import Rank

from accounts.models import FORMER_PLAYER, Club, User
from games import days
from games.boards.models import Result
from games.boards.modes import Mode
from leaderboards.tables.definitions import MISSED, WEEK, monday_of, this_monday
from social.clubs.models import WeekLine


@dataclass
class Place:
    user: User
    guesses: int
    rank: int


@dataclass
class PastWeek:
    monday: date
    winners: list[str]
    guesses: int


def league_of(club: Club, monday: date | None = None) -> list[Place]:
    """Ranks the members who have played that week, this week unless another is given."""
    monday = monday or this_monday()
    joined = club.memberships.filter(joined_at__lt=days.end_of(monday + 6 * days.DAY))
    if club.is_class:
        joined = joined.exclude(user__pupil_name="")
    users = User.objects.admitted().filter(pk__in=joined.values("user"))
    members = users.filter(barred_from_leaderboards=False).select_related("player").in_bulk()
    totals = _totals([user.player.pk for user in members.values()], monday)
    ordered = sorted(totals.values())
    places = [
        Place(user, totals[user.player.pk], ordered.index(totals[user.player.pk]) + 1)
        for user in members.values()
        if user.player.pk in totals
    ]
    return sorted(places, key=lambda place: (place.rank, place.user.name_in_club.casefold()))


def dailies_from(first: date) -> QuerySet[Result]:
    # The bound on `finished_at` lets Postgres read each player's few rows from their index.
    recent = Result.objects.filter(finished_at__gte=days.end_of(first - days.DAY))
    return recent.filter(mode=Mode.DAILY, voided=False, date__gte=first)


def total_without_a_win(monday: date) -> int:
    return MISSED * min((days.today() - monday).days + 1, 7)


def _totals(players: list[UUID], monday: date) -> dict[UUID, int]:
    played = dailies_from(monday).filter(player__in=players, ranked=True, date__lt=monday + WEEK)
    most = total_without_a_win(monday)
    saved = played.values_list("player").annotate(saved=Sum(MISSED - F("score")))
    return {player: most - guesses for player, guesses in saved}


def past_weeks(club: Club) -> list[PastWeek]:
    """The latest comes first. A week has a winner only if two or more played, and one won."""
    ranked = club.week_lines.alias(
        rank=Window(Rank(), "monday", order_by="guesses"), players=Window(Count("pk"), "monday")
    )
    won = ranked.filter(rank=1, players__gt=1).select_related("user").order_by("-monday", "pk")
    return [
        PastWeek(monday, [_name_on(line) for line in lines], guesses)
        for (monday, guesses), lines in groupby(won, lambda line: (line.monday, line.guesses))
        if guesses < total_without_a_win(monday)
    ]


def _name_on(line: WeekLine) -> str:
    return line.user.name_in_club if line.user else str(FORMER_PLAYER)


def _first_open_week() -> date:
    """A week stays open for as long as Sunday's daily can still be finished."""
    return monday_of(days.oldest_open_date())


def store_finished_weeks(club: Club) -> None:
    """Call this with the club locked, before its members change."""
    while club.open_week < _first_open_week():
        WeekLine.objects.bulk_create(
            WeekLine(club=club, monday=club.open_week, user=place.user, guesses=place.guesses)
            for place in (league_of(club, club.open_week) if club.has_league else [])
        )
        club.open_week += WEEK
        club.save(update_fields=["open_week"])


def catch_up(clubs: QuerySet[Club]) -> None:
    due = clubs.filter(open_week__lt=_first_open_week())
    for pk in due.values_list("pk", flat=True):
        with transaction.atomic():
            for club in Club.objects.locked().filter(pk=pk):
                store_finished_weeks(club)


def rescore(user: User) -> None:
    """A moderator's void is the one thing that changes a finished week."""
    for line in user.week_lines.all():
        guesses = _totals([user.player.pk], line.monday).get(user.player.pk, 7 * MISSED)
        WeekLine.objects.filter(pk=line.pk).update(guesses=guesses)
