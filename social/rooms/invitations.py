"""Inviting a friend to a room, and declining."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import access, notices, players
from accounts.models import Player, User
from accounts.models.notices import Category, NoticeKind
from common.errors import Conflict, NotAllowed
from common.rate_limits import RateLimit
from games.engine import rules
from social.rooms import rooms
from social.rooms.admission import has_block, takes_players
from social.rooms.kinds import INVITED, RoomKind
from social.rooms.models import Invitation, Phase, Room, Seat
from social.rooms.schemas import Options
from social.signals import invitation_sent

DECLINED = NoticeKind("board_declined", _("{sender} cannot play this time."), Category.RESULT)
INVITATIONS = RateLimit(
    "invitations", 60, timedelta(hours=1), _("That is a lot of invitations. Try again later.")
)


@transaction.atomic
def invite(room_id: UUID, host: Player, friend: User) -> Seat:
    players.lock_player(host)
    with rooms.changing(room_id) as room:
        seat = rooms.find_seat(room_id, host)
        if not (seat.host and host.user and access.are_friends(host.user, friend)):
            raise NotAllowed(_("A host can invite only their own friends."))
        if room.status == Phase.CLOSED or not takes_players(room):
            raise Conflict(_("It is too late to invite anyone to this room."), "room_started")
        invitee = Player.objects.filter(user=friend).first()
        if not friend.may_socialise or (invitee and has_block(room, invitee)):
            raise NotAllowed(_("That invitation could not be sent."))
        theirs = room.seats.filter(player__user=friend)
        if theirs.taken().exists():
            raise Conflict(_("%(name)s is already here.") % {"name": friend}, "already_seated")
        INVITATIONS.spend(host.pk)
        theirs.update(state=Seat.State.LEFT)  # An invitation lets a removed visitor back in.
        room.invitations.filter(receiver=friend, declined=True).delete()
        deliver(room, host, friend)
    return seat


def deliver(room: Room, host: Player, reader: User) -> None:
    """It checks nothing. A reader who already has this invitation is not told again."""
    assert host.user
    if room.invitations.get_or_create(receiver=reader, defaults={"sender": host.user})[1]:
        link, is_live = room.get_absolute_url(), not room.is_over_days
        notices.notify(reader, INVITED[room.kind], sender=host, link=link, is_fleeting=is_live)
    invitation_sent.send(User, user=host.user, other=reader, room=room)


@transaction.atomic
def invite_to_new_room(
    host: Player, friend: User, kind: RoomKind, level: rules.Level, options: Options
) -> Seat:
    """Opens a room and invites the friend. If the invitation is refused, no room is made."""
    players.lock_player(host)
    # A second tap finds the room that the first one made.
    hosted = Room.objects.open().filter(seats__player=host, seats__host=True, club=None)
    unused = hosted.filter(kind.just_made(options), kind=kind.name, difficulty=level.name)
    room = unused.filter(invitations__receiver=friend).first()
    room_id = room.pk if room else rooms.create(host, kind, level, options).room_id
    return invite(room_id, host, friend)


def decline(room_id: UUID, user: User) -> None:
    """A declined invitation is kept, so that its sender can see the answer."""
    invitation = Invitation.objects.filter(room=room_id, receiver=user, declined=False)
    if invitation.exists():
        with rooms.changing(room_id) as room:
            rooms.clear_from_inboxes(invitation)
            # In a live room the sender is there to see the answer, and a club would send too many.
            if room.is_over_days and not room.club_id and (found := invitation.first()):
                sender = Player.objects.get_or_create(user=user)[0]
                notices.notify(found.sender, DECLINED, sender=sender, link=room.get_absolute_url())
            invitation.update(declined=True)
