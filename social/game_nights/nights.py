"""Beginning, ending and finding a `Night`. The room must be locked to change one that is on."""

from datetime import datetime
from uuid import UUID

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.models.clubs import LEADERS
from common.errors import NotFound
from social.game_nights.models import Line, Night, NightQuerySet
from social.rooms import rooms
from social.rooms.models import Room, Seat

MOST_LINES = 200


def unknown() -> NotFound:
    return NotFound(_("You have no such game night."))


def past(player: Player | None) -> NightQuerySet:
    """Returns the player's finished nights, the latest first, each with a count of `players`."""
    counted = Night.objects.of(player).open_to(player).over().order_by("-started_at")
    return counted.annotate(players=Count("lines", filter=Q(lines__removed=False)))


def find(night_or_room: UUID, player: Player | None) -> Night:
    """Given a room's id, finds the latest night in it that this player was part of."""
    nights = Night.objects.open_to(player).filter(Q(pk=night_or_room) | Q(room=night_or_room))
    if not (night := nights.first()):
        raise unknown()
    if Room.objects.filter(pk=night.room, deadline__lte=timezone.now()).exists():
        rooms.settle(night.room)
        night.refresh_from_db()
    return night


def begin(room: Room, host: Seat) -> Night:
    party = room.party
    party.night = Night.objects.create(
        room=room.pk,
        club_id=room.club_id,
        code=room.code,
        difficulty=room.difficulty,
        minutes=party.minutes,
        standings_hidden=party.standings_hidden,
    )
    party.night.hosts.add(host.player)
    if room.club and room.club.is_class:
        teachers = room.club.memberships.filter(role__in=LEADERS).values("user")
        party.night.hosts.add(*Player.objects.filter(user__in=teachers))
    party.save()
    return party.night


def end(room: Room, when: datetime) -> None:
    if night := room.party.current_night:
        night.ended_at = when
        night.save(update_fields=["ended_at"])


def lines_for(night: Night, seats: list[Seat]) -> list[Line]:
    """Returns the line of each seat, and creates those that are missing."""
    lines = {line.seat: line for line in night.lines.all()}
    new = Line.objects.bulk_create(
        Line(night=night, player_id=seat.player_id, seat=seat.pk, namesake=seat.namesake)
        for seat in seats
        if seat.pk not in lines
    )
    lines |= {line.seat: line for line in new}
    return [lines[seat.pk] for seat in seats]


def reseat(night: Night, seat: Seat) -> None:
    """Gives a returning player their old line if their seat was deleted to make room.

    Other lines whose seats were deleted are dropped, unless they played a row.
    """
    unseated = night.lines.exclude(seat__in=seat.room.seats.values("pk")).exclude(player=None)
    if not night.lines.filter(seat=seat.pk).exists():
        own = unseated.filter(player=seat.player_id).values("pk")[:1]
        night.lines.filter(pk__in=own).update(seat=seat.pk)
    unseated.exclude(entries__board__guesses__isnull=False).delete()


def has_room_for(night: Night, player: Player | None) -> bool:
    return night.lines.count() < MOST_LINES or (
        player is not None and night.lines.filter(player=player).exists()
    )


def delete_orphaned() -> None:
    Night.objects.orphaned().exclude(room__in=Room.objects.open().values("pk")).delete()
