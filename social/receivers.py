"""Keeps rooms, challenges and sockets in step with changes to accounts."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Block, Player, User
from accounts.signals import (
    access_revoked,
    friendship_changed,
    member_notified,
    players_merging,
    social_access_ended,
)
from games.models import Board
from social import rooms
from social.admission import has_block
from social.models import Attempt, Invitation, Kind, Phase, RaceRecord, Room, Seat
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
            _part(room, min(pair, key=lambda seat: (seat.host, seat.player.user != user)))
    between = Q(sender=user, receiver=other) | Q(sender=other, receiver=user)
    rooms.withdraw(Invitation.objects.filter(between))


def _part(room: Room, seat: Seat) -> None:
    with rooms.changing(room.pk) as room:
        if room.kind == Kind.RACE and room.status != Phase.LOBBY:
            rooms.close(room)  # With no winner, or a block would be a way to win.
        rooms.unseat(room, seat, Seat.State.LEFT)


@receiver(players_merging)
def move_seats(guest: Player, member: Player, **kwargs: Any) -> None:
    for room in Room.objects.filter(seats__player=guest).locked():
        seat = room.seats.get(player=guest)
        meets_itself = room.seats.filter(player=member).exists()
        if seat.state == Seat.State.SEATED and (meets_itself or has_block(room, member)):
            _part(room, seat)
        with rooms.changing(room.pk):
            guests = room.seats.filter(player=guest)
            if meets_itself:
                guests.delete()
            else:
                guests.update(player=member)
    RaceRecord.objects.filter(player__in=[guest, member], rival__in=[guest, member]).delete()
    RaceRecord.objects.filter(player=guest).update(player=member)
    RaceRecord.objects.filter(rival=guest).update(rival=member)


@receiver(players_merging)
def move_challenges(guest: Player, member: Player, **kwargs: Any) -> None:
    """One attempt each stays, the account's unless it is blank, and none at their own code."""
    guest.challenges.update(maker=member)
    both = Attempt.objects.filter(player__in=[guest, member])
    list(Board.objects.filter(attempt__in=both).playing().select_for_update().order_by("pk"))
    for attempt in guest.attempts.filter(challenge__attempts__player=member):
        accounts = member.attempts.get(challenge=attempt.challenge_id)
        (attempt if accounts.board.rows else accounts).board.delete()
    at_own_code = both.filter(challenge__maker=member)
    Board.objects.filter(attempt__in=at_own_code).playing().delete()
    at_own_code.delete()
    guest.attempts.update(player=member)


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
