"""Who may take a seat in a room."""

from django.db.models import F, Max, Q
from django.utils.translation import gettext as _

from accounts import access
from accounts.models import Player, User
from common.errors import Conflict, NotAllowed, NotFound
from social.rooms.kinds import kind_of
from social.rooms.models import Phase, Room, Seat

MOST_SEATS = 120  # This includes vacated seats, which every snapshot still reads.
AUTHORS = Q(board__guesses__player=F("player"))


class NotYet(NotAllowed):
    """The player may join once they are the host's friend, as `friends_only.html` explains."""


def unknown_room() -> NotFound:
    return NotFound(_("There is no such room. Check the code or link, or start a new one."))


def check_may_socialise(player: Player) -> None:
    # The user is read again, since they may have been barred while the request waited.
    if user := User.objects.filter(player=player).first():
        access.check_may_socialise(user)


def takes_players(room: Room) -> bool:
    return room.status == Phase.LOBBY or kind_of(room).takes_latecomers


def check_admission(room: Room, player: Player | None) -> None:
    kind = kind_of(room)
    # The user is read again, since they may have been barred while the request waited.
    user = User.objects.filter(player=player).first() if player else None
    access.check_may_enter(room.club, user)
    if room.status == Phase.CLOSED:
        message = kind.shut_down_message if room.closed_by_moderator else kind.closed_message
        raise Conflict(message, "room_closed")
    if user:
        access.check_may_socialise(user)
    if player and room.seats.filter(player=player, state=Seat.State.REMOVED).exists():
        raise NotAllowed(kind.removed_message, "removed")
    kind.check_admission(room, player)
    if player and user and has_block(room, player):
        raise NotAllowed(_("You cannot join this room."))
    if not takes_players(room):
        raise Conflict(kind.started_message, "room_started")
    if kind.places_taken(room) >= kind.capacity:
        raise Conflict(kind.full_message, "room_full")


def new_seat(room: Room, player: Player) -> Seat:
    """The room must be locked. If it has too many seats, the longest vacated is deleted."""
    if room.seats.count() >= MOST_SEATS:
        # A seat that played a row on the current board stays, because it names that row's author.
        spare = room.seats.vacated().exclude(pk__in=room.seats.filter(AUTHORS))
        if not (oldest := spare.order_by("state", "active_at", "pk").first()):
            raise Conflict(kind_of(room).full_message, "room_full")
        oldest.delete()
    namesakes = room.seats.filter(player__user=None, player__guest_name=player.guest_name)
    last = namesakes.aggregate(last=Max("namesake", default=0))["last"]
    return room.seats.create(player=player, namesake=last + 1)


def has_block(room: Room, player: Player) -> bool:
    met = room.seats.taken()
    if kind_of(room).only_hosts_blocks_count:
        met = room.seats.filter(host=True)
    return met.filter(player__user__in=access.blocked_with(player)).exists()
