"""A guest has signed in, and their seat goes with them."""

from accounts.models import Player
from games.boards.models import Guess, Result
from social.rooms import service as rooms
from social.rooms.admission import has_block
from social.rooms.models import Phase, Room, Seat
from social.rooms.receivers import part


def may_stay(room: Room, member: Player) -> bool:
    is_there = room.seats.filter(player=member).exclude(state=Seat.State.LEFT).exists()
    return not (is_there or _is_barred(member) or has_block(room, member))


def hand_over(room: Room, seat: Seat, member: Player) -> None:
    """The room and both players are locked. The member ends up with one seat in it."""
    guest = seat.player
    if seat.is_taken and room.status != Phase.CLOSED and not may_stay(room, member):
        _give_way(room, seat, member)
    with rooms.changing(room.pk) as room:
        both = room.seats.filter(player__in=[guest, member])
        # A removal stands, unless the host has since let the other one in.
        states: list[str] = [Seat.State.SEATED, Seat.State.REMOVED, Seat.State.LEFT]
        kept = min(both, key=lambda each: (states.index(each.state), not each.host))
        both.exclude(pk=kept.pk).delete()
        both.update(player=member)
        Result.objects.filter(board__rooms=room, player=guest).update(player=member, ranked=False)
        Guess.objects.filter(board__rooms=room, player=guest).update(player=member)
        room.boards.filter(player=guest).update(player=member, merged=True)
        room.rulebook.handed_over(room, guest, member)


def _give_way(room: Room, seat: Seat, member: Player) -> None:
    if _is_barred(member):
        rooms.leave(room.pk, seat.player)
        return
    if seat.host and (own := room.seats.taken().filter(player=member).first()):
        with rooms.changing(room.pk) as changed:
            rooms.make_host(changed, own)
    part(room, seat)


def _is_barred(member: Player) -> bool:
    return not (member.user and member.user.may_socialise)
