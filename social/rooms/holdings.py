from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from social.rooms.handover import hand_over, may_stay
from social.rooms.models import Phase, Room, RoomQuerySet, Seat
from social.rooms.receivers import leave_every_room

# Longer after a game is over, whoever signs in may well be the next person at that computer.
SAME_SITTING = timedelta(minutes=15)


@holdings.register
class Seats(holdings.Holding):
    stage = holdings.Stage.ROOMS
    on_erasure = dict.fromkeys(
        ["social.Seat.player", "social.Invitation.sender", "social.Invitation.receiver"],
        Fate.DELETED,
    )

    def carry_over(self, guest: Player, member: Player) -> None:
        for room, seat in _locked_seats(guest, Room.objects.open()):
            if room.status != Phase.FINISHED or timezone.now() - seat.last_here <= SAME_SITTING:
                hand_over(room, seat, member)

    def has_any(self, guest: Player) -> bool:
        return guest.seats.exists()

    def foretell_merge(self, guest: Player, member: Player) -> Iterator[str]:
        if not all(may_stay(room, member) for room in Room.objects.seating(guest)):
            yield _("You will leave a room that your account cannot be in.")

    def merge(self, guest: Player, member: Player) -> None:
        for room, seat in _locked_seats(guest, Room.objects.all()):
            hand_over(room, seat, member)

    def erase(self, player: Player) -> None:
        leave_every_room(player)


def _locked_seats(guest: Player, among: RoomQuerySet) -> list[tuple[Room, Seat]]:
    locked = {room.pk: room for room in among.filter(seats__player=guest).locked()}
    return [(locked[seat.room_id], seat) for seat in guest.seats.filter(room__in=locked)]
