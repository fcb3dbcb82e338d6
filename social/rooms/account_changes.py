"""What happens to rooms when a player signs in, is renamed, blocked or barred."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts import access
from accounts.models import Player, User
from accounts.signals import access_revoked, member_renamed, social_access_ended
from games.boards.models import Guess, Result
from social.rooms import rooms
from social.rooms.admission import has_block
from social.rooms.kinds import OnBlock, kind_of
from social.rooms.models import Invitation, Phase, Room, Seat


@receiver(access_revoked)
def separate(user: User, other: User, **kwargs: Any) -> None:
    """Unfriending ends visits between the two, and a block separates them in every room."""
    blocked = access.have_a_block(user, other)
    # This locks every room that either is in, so that it waits for a join in progress.
    either = Seat.objects.taken().filter(player__user__in=[user, other])
    for room in Room.objects.open().filter(pk__in=either.values("room")).locked():
        pair = list(either.filter(room=room))
        one_hosts = any(seat.host for seat in pair)
        is_visit = kind_of(room).belongs_to_host and one_hosts and not room.club_id
        they_meet = one_hosts or not kind_of(room).only_hosts_blocks_count
        if len(pair) == 2 and ((blocked and they_meet) or is_visit):
            # Between two visitors the blocker goes, or a block would be a way to throw people out.
            blocker, other_seat = sorted(pair, key=lambda seat: seat.player.user != user)
            stays = blocker.host and kind_of(room).on_block(room) != OnBlock.BLOCKER_LEAVES
            part(room, other_seat if stays else blocker)
    between = Q(sender=user, receiver=other) | Q(sender=other, receiver=user)
    rooms.withdraw(Invitation.objects.filter(between))


def part(room: Room, seat: Seat) -> None:
    with rooms.changing(room.pk) as room:
        if kind_of(room).on_block(room) == OnBlock.ROOM_CLOSES:
            rooms.close(room)  # It has no winner, or blocking would be a way to win.
        rooms.unseat(room, seat, Seat.State.LEFT)


@receiver(member_renamed)
def show_new_name_in_rooms(user: User, **kwargs: Any) -> None:
    seen_in = Room.objects.open().filter(
        Q(seats__player__user=user) | Q(invitations__receiver=user)
    )
    for room_id in set(seen_in.values_list("pk", flat=True)):
        with rooms.changing(room_id):
            pass  # A new version makes every open page read the name again.


@receiver(social_access_ended)
def leave_every_room(player: Player, **kwargs: Any) -> None:
    for room in Room.objects.seating(player).locked():
        rooms.leave(room.pk, player)
    rooms.withdraw(Invitation.objects.filter(receiver__player=player))


def may_stay(room: Room, member: Player) -> bool:
    is_there = room.seats.filter(player=member).exclude(state=Seat.State.LEFT).exists()
    return not (is_there or _is_barred(member) or has_block(room, member))


def hand_over(room: Room, seat: Seat, member: Player) -> None:
    """Moves a guest's seat to the member, who ends up with one. Everything must be locked."""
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
        kind_of(room).handed_over(room, guest, member)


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
