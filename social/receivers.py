"""Keeps rooms, challenges and sockets in step with changes to accounts."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Block, Friendship, Player, User
from accounts.signals import (
    access_revoked,
    friendship_changed,
    member_notified,
    member_renamed,
    social_access_ended,
)
from social import rooms
from social.models import Invitation, Kind, Phase, Room, Seat
from social.publishing import member_group, publish, session_group


@receiver([friendship_changed, access_revoked])
def tell_both(user: User, other: User, **kwargs: Any) -> None:
    publish(member_group(user.pk))
    publish(member_group(other.pk))


@receiver(access_revoked)
def separate(user: User, other: User, **kwargs: Any) -> None:
    """Unfriending ends visits between the two. A block parts them in every room."""
    blocked = Block.objects.between(user, other).exists()
    # Every room that either is in, so that a join still in flight is waited for.
    either = Seat.objects.taken().filter(player__user__in=[user, other])
    for room in Room.objects.open().filter(pk__in=either.values("room")).locked():
        pair = list(either.filter(room=room))
        is_visit = room.kind == Kind.COOP and any(seat.host for seat in pair)
        if len(pair) == 2 and (blocked or is_visit):
            # Between two visitors the blocker goes, or a block would be a way to throw people out.
            part(room, min(pair, key=lambda seat: (seat.host, seat.player.user != user)))
    between = Q(sender=user, receiver=other) | Q(sender=other, receiver=user)
    rooms.withdraw(Invitation.objects.filter(between))


def part(room: Room, seat: Seat) -> None:
    with rooms.changing(room.pk) as room:
        if room.kind == Kind.RACE and room.status != Phase.LOBBY:
            rooms.close(room)  # With no winner, or a block would be a way to win.
        rooms.unseat(room, seat, Seat.State.LEFT)


@receiver(member_renamed)
def show_new_name(user: User, **kwargs: Any) -> None:
    seen_in = Room.objects.open().filter(
        Q(seats__player__user=user) | Q(invitations__receiver=user)
    )
    for room_id in set(seen_in.values_list("pk", flat=True)):
        with rooms.changing(room_id):
            pass  # A new version is all that its screens need.
    for pair in Friendship.objects.filter(Q(sender=user) | Q(receiver=user)):
        publish(member_group(pair.receiver_id if pair.sender_id == user.pk else pair.sender_id))


@receiver(member_notified)
def tell_member(user: User, **kwargs: Any) -> None:
    publish(member_group(user.pk))


@receiver(social_access_ended)
def leave_every_room(player: Player, **kwargs: Any) -> None:
    for room in Room.objects.seating(player).locked():
        rooms.leave(room.pk, player)
    rooms.withdraw(Invitation.objects.filter(receiver__player=player))


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        publish(session_group(key), "signed_out")
