"""What a club's page shows a member. It takes the same queries for a club of any size."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, prefetch_related_objects

from accounts import access
from accounts.models import Club, Membership, User
from games import days
from games.boards.models import Result
from leaderboards.tables.definitions import this_monday
from social.clubs import league
from social.clubs.play import open_rooms

NIGHTS_SHOWN, MOST_NIGHTS = 5, 500


@dataclass
class Line:
    """A member's line in the table. One who has not played this week has no rank."""

    user: User
    rank: int | None
    guesses: int | None
    today: Result | None
    is_in_reach: bool

    @property
    def has_trophy(self) -> bool:
        return self.rank == 1 and self.guesses != league.total_without_a_win(this_monday())


def table_for(own: Membership) -> list[Line]:
    places = {place.user.pk: place for place in league.league_of(own.club)}
    in_reach = {own.user_id: own.user, **access.within_reach(own).in_bulk()}
    if own.club.is_class:
        in_reach = {pk: user for pk, user in in_reach.items() if user.is_pupil}
    played = league.dailies_from(days.today()).filter(player__user__in=in_reach, set_aside=False)
    today = {each.player.user_id: each for each in played.select_related("player", "board")}
    idle = sorted(
        (user for pk, user in in_reach.items() if pk not in places),
        key=lambda user: user.name_in_club.casefold(),
    )
    return [
        *(
            Line(place.user, place.rank, place.guesses, today.get(pk), pk in in_reach)
            for pk, place in places.items()
        ),
        *(Line(user, None, None, today.get(user.pk), True) for user in idle),
    ]


def todays_rounds(own: Membership, table: list[Line]) -> list[Line]:
    """The lines with rows to show, the best first. There are none until the viewer has finished."""
    if not any(line.today for line in table if line.user.pk == own.user_id):
        return []
    played = [(line.today, line) for line in table if line.today]
    prefetch_related_objects([result.board for result, _line in played], "guesses")
    return [line for _result, line in sorted(played, key=lambda pair: pair[0].score)]


def page_for(own: Membership, *, all_nights: bool = False) -> dict[str, Any]:
    club = own.club
    league.catch_up(Club.objects.filter(pk=club.pk))
    counted = club.nights.over().annotate(players=Count("lines", filter=Q(lines__removed=False)))
    nights = list(counted.order_by("-started_at")[: MOST_NIGHTS if all_nights else NIGHTS_SHOWN])
    return {
        "own": own,
        "club": club,
        "table": table_for(own) if club.has_league else [],
        "past_weeks": league.past_weeks(club) if club.has_league else [],
        "rooms": open_rooms(own),
        "nights": nights,
        "has_more_nights": not all_nights and len(nights) == NIGHTS_SHOWN,
    }


def clubs_of(user: User) -> list[Club]:
    """Gives each club its `size`, and how many have `played_today`."""
    own = Club.objects.filter(pk__in=user.memberships.values("club"))
    played = league.dailies_from(days.today()).filter(player__user__memberships__club__in=own)
    counted = own.annotate(
        size=Count("memberships"),
        played_today=Count(
            "memberships", filter=Q(memberships__user__in=played.values("player__user"))
        ),
    )
    return list(counted.order_by("name", "pk"))
