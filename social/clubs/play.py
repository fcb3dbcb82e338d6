"""Playing with a whole club: its game nights and shared boards, and challenges sent to it."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import access, players
from accounts.models import Club, Membership, Player
from common.errors import Malformed, NotAllowed
from common.rate_limits import RateLimit
from games.engine import rules
from social.challenges import challenges
from social.challenges.models import Challenge
from social.clubs import clubs
from social.game_nights.kind import GameNightKind
from social.game_nights.models import Party
from social.game_nights.schemas import PartyOptions
from social.rooms import invitations, rooms
from social.rooms.kinds import KINDS
from social.rooms.models import Phase, Room
from social.rooms.schemas import Options
from social.shared_boards.kind import SharedBoardKind
from social.shared_boards.schemas import SharedBoardOptions

ROOMS_SHOWN = 10
# Each of these reaches every member's inbox.
INVITATIONS = RateLimit(
    "club-calls", 12, timedelta(hours=1), _("That is a lot of invitations. Try again later.")
)


@transaction.atomic
def open_room(club_id: UUID, host: Player, kind: str, level: rules.Level) -> Room:
    """Opens a room and invites the whole club. A second tap finds the first tap's room."""
    players.lock_player(host)
    own = _locked_membership(club_id, host)
    club = own.club
    options = _options_for(club, kind)
    hosted = club.rooms.open().filter(seats__player=host, seats__host=True)
    unused = hosted.filter(KINDS[kind].just_made(options), kind=kind, difficulty=level.name)
    if room := unused.first():
        return room
    INVITATIONS.spend(host.pk)
    room = rooms.create(host, KINDS[kind], level, options, club).room
    Party.objects.filter(room=room).update(standings_hidden=not club.has_league)
    invited = access.within_reach(own)
    if club.is_class:
        invited = invited.exclude(pupil_name="")
    for user in invited:
        invitations.deliver(room, host, user)
    return room


def _locked_membership(club_id: UUID, player: Player) -> Membership:
    list(Club.objects.locked().filter(pk=club_id))
    own = access.membership_in(club_id, player.user)
    access.check_may_use(own)
    if own.club.is_class:
        clubs.check_leads(own)
    return own


def _options_for(club: Club, kind: str) -> Options:
    if kind == GameNightKind.name:
        return PartyOptions(host_plays=not club.is_class)
    if kind == SharedBoardKind.name and not club.is_class:
        return SharedBoardOptions(pace="days")
    raise Malformed(_("One of those choices is not on offer. Go back and choose again."))


def open_rooms(own: Membership) -> list[Room]:
    """The club's unfinished rooms, except races and those whose host has a block with them."""
    blocked = access.blocked_with(own.user.player)
    found = own.club.rooms.open().exclude(status=Phase.FINISHED).exclude(kind="race")
    with_a_block = own.club.rooms.open().filter(seats__player__user__in=blocked, seats__host=True)
    return list(found.exclude(pk__in=with_a_block).order_by("-changed_at")[:ROOMS_SHOWN])


@transaction.atomic
def send_challenge(club_id: UUID, maker: Player, challenge_id: UUID) -> Challenge:
    players.lock_player(maker)
    own = _locked_membership(club_id, maker)
    challenge = challenges.find(challenge_id, maker)
    if own.club.is_class or not challenge.is_by(maker):
        raise NotAllowed(_("You can send only a code that you built."))
    challenges.check_not_expired(challenge)
    tried = challenge.attempts.exclude(player__user=None).values("player__user")
    new = access.within_reach(own).exclude(pk__in=tried).exclude(pk__in=challenge.sent_to.all())
    if readers := list(new):
        INVITATIONS.spend(maker.pk)
    for user in readers:
        challenges.deliver(challenge, maker, user)
    return challenge
