from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from social.rooms import service as rooms
from social.rooms.admission import has_block
from social.rooms.models import Room
from social.rooms.receivers import leave_every_room, part


@holdings.register
class Seats(holdings.Holding):
    stage = holdings.Stage.ROOMS
    on_erasure = dict.fromkeys(
        ["social.Seat.player", "social.Invitation.sender", "social.Invitation.receiver"],
        Fate.DELETED,
    )

    def has_any(self, guest: Player) -> bool:
        return guest.seats.exists()

    def foretell_merge(self, guest: Player, member: Player) -> Iterator[str]:
        if not all(_may_stay(room, member) for room in Room.objects.seating(guest)):
            yield _("You will leave a room that your account cannot be in.")

    def merge(self, guest: Player, member: Player) -> None:
        for room in Room.objects.filter(seats__player=guest).locked():
            seat = room.seats.get(player=guest)
            if seat.is_taken and _is_barred(member):
                rooms.leave(room.pk, guest)
            elif seat.is_taken and not _may_stay(room, member):
                part(room, seat)
            with rooms.changing(room.pk):
                guests = room.seats.filter(player=guest)
                if room.seats.filter(player=member).exists():
                    guests.delete()
                else:
                    guests.update(player=member)

    def erase(self, player: Player) -> None:
        leave_every_room(player)


def _is_barred(member: Player) -> bool:
    return not (member.user and member.user.may_socialise)


def _may_stay(room: Room, member: Player) -> bool:
    meets_itself = room.seats.filter(player=member).exists()
    return not (meets_itself or _is_barred(member) or has_block(room, member))
