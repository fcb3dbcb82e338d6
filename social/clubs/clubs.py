"""Starting, joining, running and leaving a club. A class is a club too."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import access, guest_names, lifecycle, notices, usernames
from accounts.models import Club, Membership, Player, User
from accounts.models.clubs import LEADERS, LONGEST_CLUB_NAME, Role
from accounts.names import tidy_words
from common.errors import Conflict, Malformed, NotAllowed, NotFound
from common.idempotency import REPEAT_WITHIN
from common.rate_limits import RateLimit
from leaderboards.tables.definitions import this_monday
from social.clubs import league
from social.rooms import rooms
from social.rooms.models import CODE_LENGTH, Invitation, Room, short_code

MOST_MEMBERS, MOST_CLUBS, MOST_CLASSES = 100, 20, 10
# A room's code has six letters and a challenge's seven, so one box can take them all.
JOIN_CODE_LENGTH = CODE_LENGTH + 2
NEW_CLUBS = RateLimit(
    "clubs", 20, timedelta(days=1), _("That is a lot of new clubs. Try again tomorrow.")
)
# Every member reads a club's name, so changing it must not become a way to chat.
RENAMES = RateLimit(
    "club-names", 5, timedelta(days=1), _("That is a lot of new names. Try again tomorrow.")
)


def clean_name(typed: str) -> str:
    name = tidy_words(typed)
    if not 0 < len(name) <= LONGEST_CLUB_NAME:
        message = _("Give it a name of up to %(most)s letters.") % {"most": LONGEST_CLUB_NAME}
        raise Malformed(message, "bad_name")
    if "://" in name or "www." in name.lower():
        raise Malformed(_("A name cannot hold a link."), "bad_name")
    return name


def _check_not_rude(name: str) -> None:
    if usernames.word_list().rude_word_in(name):
        raise Malformed(usernames.RUDE, "bad_name")


@transaction.atomic
def create(user: User, kind: str, typed: str) -> Club:
    name, user = clean_name(typed), _locked(user)
    _check_not_rude(name)
    owned = Club.objects.filter(memberships__user=user, memberships__role=Role.OWNER)
    just_made = owned.filter(created_at__gt=timezone.now() - REPEAT_WITHIN)
    if repeat := just_made.filter(name=name, kind=kind).first():
        return repeat
    check_room_for(user, kind)
    NEW_CLUBS.spend(user.pk)
    is_club = kind == Club.Kind.CLUB
    club = Club.objects.create(
        kind=kind,
        name=name,
        animal=secrets.choice(list(guest_names.EMOJI)),
        join_code=short_code(JOIN_CODE_LENGTH) if is_club else None,
        has_league=is_club,
        open_week=this_monday(),
    )
    club.memberships.create(user=user, role=Role.OWNER)
    return club


def _locked(user: User) -> User:
    if not (found := access.lock_users(user)):
        raise NotFound(_("That player has left the site."), "unknown_player")
    access.check_may_socialise(found[0])
    Player.objects.get_or_create(user=found[0])
    return found[0]


def check_room_for(user: User, kind: str) -> None:
    count = Club.objects.of(user).filter(kind=kind).count()
    if kind == Club.Kind.CLASS and count >= MOST_CLASSES:
        message = _("A teacher can have %(most)s classes.") % {"most": MOST_CLASSES}
        raise Conflict(message, "too_many_clubs")
    if count >= MOST_CLUBS:
        message = _("You can be in %(most)s clubs. Leave one first.") % {"most": MOST_CLUBS}
        raise Conflict(message, "too_many_clubs")


def with_code(code: str) -> Club:
    if club := Club.objects.filter(join_code=code, closed=False).first():
        return club
    raise NotFound(_("No club has that code or link. It may have been renewed: ask for it again."))


@transaction.atomic
def join(user: User, code: str) -> Club:
    user = _locked(user)
    list(Club.objects.locked().filter(join_code=code))
    club = with_code(code)
    if access.is_in(club.pk, user):
        return club
    if club.removed.contains(user):
        raise NotAllowed(_("You were removed from this club."), "removed")
    check_room_for(user, club.kind)
    if club.memberships.count() >= MOST_MEMBERS:
        raise Conflict(_("This club is full."), "club_full")
    league.store_finished_weeks(club)
    club.memberships.create(user=user)
    return club


@contextmanager
def leading(club_id: UUID, user: User | None, *, as_owner: bool = False) -> Iterator[Membership]:
    """Locks the club for a change that only those who lead it may make."""
    with transaction.atomic():
        list(Club.objects.locked().filter(pk=club_id))
        own = access.membership_in(club_id, user)
        check_leads(own, as_owner=as_owner)
        access.check_may_use(own)
        league.store_finished_weeks(own.club)
        yield own


def check_leads(own: Membership, *, as_owner: bool = False) -> None:
    if not (own.is_owner if as_owner else own.leads):
        raise NotAllowed(_("Only those who run it can do that."), "not_leader")


def change(club_id: UUID, user: User | None, typed: str, animal: str) -> None:
    name = clean_name(typed)
    with leading(club_id, user) as own:
        club = own.club
        if name != club.name:
            if name.casefold() == club.former_name.casefold():
                raise Malformed(_("A moderator removed that name. Choose another."), "bad_name")
            _check_not_rude(name)
            RENAMES.spend(club.pk)
        club.name, club.animal = name, animal if animal in guest_names.EMOJI else club.animal
        club.save(update_fields=["name", "animal"])


def renew_code(club_id: UUID, user: User | None) -> None:
    with leading(club_id, user) as own:
        if own.club.join_code:
            own.club.join_code = short_code(JOIN_CODE_LENGTH)
            own.club.save(update_fields=["join_code"])
            own.club.removed.clear()


def set_role(club_id: UUID, user: User | None, membership_id: int, role: str) -> None:
    """Making somebody else the owner leaves the old owner a deputy."""
    with leading(club_id, user, as_owner=True) as own:
        other = _other_adult(own, membership_id)
        if role not in (LEADERS if own.club.is_class else [*LEADERS, Role.MEMBER]):
            raise Malformed(_("That is not a role that they can have."))
        if role == Role.OWNER:
            own.club.memberships.filter(pk=own.pk).update(role=Role.DEPUTY)
        own.club.memberships.filter(pk=other.pk).update(role=role)


def remove(club_id: UUID, user: User | None, membership_id: int) -> None:
    with leading(club_id, user) as own:
        other = _other_adult(own, membership_id)
        check_leads(own, as_owner=other.leads)
        if own.club.join_code:
            own.club.removed.add(other.user)
        take_out(other)


def _other_adult(own: Membership, membership_id: int) -> Membership:
    others = own.club.memberships.exclude(pk=own.pk).exclude(role=Role.PUPIL)
    if other := others.filter(pk=membership_id).first():
        return other
    raise NotFound(_("That player has already gone."))


@transaction.atomic
def leave(club_id: UUID, user: User | None) -> None:
    list(Club.objects.locked().filter(pk=club_id))
    own = access.membership_in(club_id, user)
    if strands_pupils(own):
        raise Conflict(last_teacher_of(own.club), "last_teacher")
    league.store_finished_weeks(own.club)
    take_out(own)


def strands_pupils(own: Membership) -> bool:
    others = own.club.memberships.exclude(pk=own.pk)
    roles = set(others.values_list("role", flat=True))
    return own.leads and roles == {Role.PUPIL}


def last_teacher_of(club: Club) -> str:
    message = _("You are the only teacher of %(name)s. First add another, or delete the class.")
    return message % {"name": club.name}


def take_out(membership: Membership) -> None:
    """The club must be locked. It passes to a deputy or its oldest member, or ends if empty."""
    club, user = membership.club, membership.user
    membership.delete()
    for room in Room.objects.seating(user.player).filter(club=club).locked():
        rooms.leave(room.pk, user.player)
    rooms.withdraw(Invitation.objects.filter(room__club=club, receiver=user))
    notices.withdraw(notices.about(club.get_absolute_url()).for_reader(user))
    if not membership.is_owner:
        return
    adults = club.memberships.exclude(role=Role.PUPIL)
    if heir := adults.filter(role=Role.DEPUTY).first() or adults.first():
        adults.filter(pk=heir.pk).update(role=Role.OWNER)
    else:
        _end(club)


@transaction.atomic
def delete(club_id: UUID, user: User | None) -> None:
    """A class takes its pupils' accounts with it. A barred or suspended owner may do this too."""
    pupils = User.objects.filter(memberships__club=club_id, memberships__role=Role.PUPIL)
    check_leads(access.membership_in(club_id, user), as_owner=True)
    access.lock_users(*pupils)  # Users and players are locked before clubs.
    list(Player.objects.locked().filter(user__in=pupils))
    list(Club.objects.locked().filter(pk=club_id))
    own = access.membership_in(club_id, user)
    check_leads(own, as_owner=True)
    close_rooms(own.club)  # All at once, so that they are locked in order.
    for pupil in pupils.all():
        lifecycle.delete_account(pupil)
    _end(own.club)


def _end(club: Club) -> None:
    """A class's game nights go with it, since they may name pupils who have moved to another."""
    close_rooms(club)
    if club.is_class:
        club.nights.all().delete()
    club.delete()


def close_rooms(club: Club) -> None:
    for room_id in club.rooms.open().order_by("pk").values_list("pk", flat=True):
        with rooms.changing(room_id) as room:
            rooms.close(room)
