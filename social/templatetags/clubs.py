from typing import Any

from django import template

from accounts import access
from accounts.models import Club, User
from social.classes import work
from social.clubs import pages, play

register = template.Library()


@register.simple_tag
def own_clubs(user: object) -> list[Club]:
    return pages.clubs_of(user) if isinstance(user, User) else []


@register.simple_tag
def main_league(user: object) -> dict[str, Any] | None:
    """The league of the first club that the member joined, once they have company in it."""
    if not (isinstance(user, User) and user.may_socialise):
        return None
    in_clubs = user.memberships.filter(club__kind=Club.Kind.CLUB, club__closed=False)
    own = in_clubs.select_related("club").first()
    table = pages.table_for(own) if own else []
    return {"club": own.club, "table": table} if own and len(table) > 1 else None


@register.simple_tag
def class_day(pupil: User) -> dict[str, Any]:
    """What waits for a pupil: their class's game nights, and their set work."""
    own = access.membership_in(access.class_of(pupil).pk, pupil)
    if own.club.closed:
        return {}
    # A room that they are invited to is already listed with their invitations.
    rooms = [room for room in play.open_rooms(own) if not room.invitations.filter(receiver=pupil)]
    return {"club": own.club, "rooms": rooms, "work": work.set_for(own)}
