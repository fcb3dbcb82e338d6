"""Finding a room, and who may take a seat in it."""

from django.db.models import F, Max, Q
from django.utils.translation import gettext as _

from accounts import members
from accounts.models import Block, Player, User
from common.errors import Conflict, NotAllowed, NotFound
from social.rooms.kinds import kind_of
from social.rooms.models import Phase, Room, Seat

MOST_SEATS = 120  # Counting those who have gone, whose seats every snapshot still reads.
AUTHORS = Q(board__guesses__player=F("player"))


class NotYet(NotAllowed):
    """There is a way in, which the kind's `friends_only.html` shows."""


def unknown_room() -> NotFound:
    return NotFound(_("There is no such room. Check the code or link, or start a new one."))


def check_may_socialise(player: Player) -> None:
    # Read afresh, since a bar may have been set while the request waited for its lock.
    if user := User.objects.filter(player=player).first():
        members.check_may_socialise(user)


def takes_players(room: Room) -> bool:
    return room.status == Phase.LOBBY or kind_of(room).takes_latecomers


def check_admission(room: Room, player: Player | None) -> None:
    kind = kind_of(room)
    if room.status == Phase.CLOSED:
        message = kind.is_shut_down if room.closed_by_moderator else kind.is_closed
        raise Conflict(message, "room_closed")
    if player:
        check_may_socialise(player)
    if player and room.seats.filter(player=player, state=Seat.State.REMOVED).exists():
        raise NotAllowed(kind.was_removed, "removed")
    kind.check_admission(room, player)
    if player and has_block(room, player):
        raise NotAllowed(_("You cannot join this room."))
    if not takes_players(room):
        raise Conflict(kind.has_started, "room_started")
    if kind.places_taken(room) >= kind.capacity:
        raise Conflict(kind.is_full, "room_full")


def new_seat(room: Room, player: Player) -> Seat:
    """In a locked room. It may take the place of one that was vacated long ago."""
    if room.seats.count() >= MOST_SEATS:
        # The author of a row on the board in play is named by their seat.
        spare = room.seats.vacated().exclude(pk__in=room.seats.filter(AUTHORS))
        if not (oldest := spare.order_by("state", "active_at", "pk").first()):
            raise Conflict(kind_of(room).is_full, "room_full")
        oldest.delete()
    namesakes = room.seats.filter(player__user=None, player__guest_name=player.guest_name)
    last = namesakes.aggregate(last=Max("namesake", default=0))["last"]
    return room.seats.create(player=player, namesake=last + 1)


def has_block(room: Room, player: Player) -> bool:
    met = room.seats.taken()
    if kind_of(room).only_hosts_blocks_count:
        met = room.seats.filter(host=True)
    present = met.values("player")
    either_way = Q(blocker__player=player, blocked__player__in=present)
    either_way |= Q(blocked__player=player, blocker__player__in=present)
    return Block.objects.filter(either_way).exists()
