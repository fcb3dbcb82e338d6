"""What a teacher does to pupils' accounts, and to the class itself."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_variables

from accounts import access, guest_names, lifecycle, names
from accounts.models import Club, Membership, Player, User
from accounts.models.clubs import Role
from accounts.models.users import LONGEST_PUPIL_NAME
from accounts.preferences import Preferences
from common.errors import Conflict, Malformed, NotAllowed, NotFound
from common.rate_limits import RateLimit
from social.classes.class_lists import told_apart
from social.classes.models import CARD_CODE_LENGTH, PICTURES, PICTURES_IN_A_PASSWORD, Card
from social.clubs import clubs, league
from social.rooms.models import short_code

MOST_PUPILS, MOST_TEACHERS = 100, 10
NEW_PUPILS = RateLimit(
    "pupils", 200, timedelta(days=1), _("You can add 200 pupils a day. Add the rest tomorrow.")
)


def teacher_in(club_id: UUID, user: User | None) -> Membership:
    own = access.membership_in(club_id, user)
    if not own.club.is_class:
        raise NotFound(_("You are in no such club or class."))
    clubs.check_leads(own)
    access.check_may_use(own)
    return own


@contextmanager
def teaching(club_id: UUID, user: User | None) -> Iterator[Membership]:
    """Locks the class for a change by one of its teachers."""
    teacher_in(club_id, user)
    with clubs.leading(club_id, user) as own:
        yield own


def pupils_of(club: Club) -> list[User]:
    found = _pupils(club.pk).select_related("card", "player")
    return sorted(found, key=lambda pupil: pupil.pupil_name.casefold())


def _pupils(club_id: UUID) -> QuerySet[User]:
    return User.objects.filter(memberships__club=club_id, memberships__role=Role.PUPIL)


def find(club_id: UUID, pupil_id: int) -> User:
    if pupil := _pupils(club_id).filter(pk=pupil_id).select_related("card", "player").first():
        return pupil
    raise NotFound(_("That pupil is no longer in this class."))


def check_names(wanted: list[str]) -> None:
    if not wanted:
        raise Malformed(_("There are no names in that. Put one name on each line."), "no_names")
    if len(wanted) > MOST_PUPILS:
        raise _class_full()
    for number, name in enumerate(wanted, start=1):
        if len(name) > LONGEST_PUPIL_NAME:
            message = _("Name number %(number)s is longer than %(most)s letters.")
            raise Malformed(message % {"number": number, "most": LONGEST_PUPIL_NAME}, "bad_name")


def _class_full() -> Conflict:
    message = _("A class can have %(most)s pupils, so nobody was added.")
    return Conflict(message % {"most": MOST_PUPILS}, "class_full")


@sensitive_variables()
def add(club_id: UUID, teacher: User | None, wanted: list[str], language: str) -> list[User]:
    """Returns a pupil for each name. One who is already in the class is not made again."""
    teacher_in(club_id, teacher)
    check_names(wanted)
    with teaching(club_id, teacher) as own:
        known = {pupil.pupil_name.casefold(): pupil for pupil in pupils_of(own.club)}
        new = [name for name in wanted if name.casefold() not in known]
        if len(known) + len(new) > MOST_PUPILS:
            raise _class_full()
        for name in new:
            NEW_PUPILS.spend(own.user_id)
            known[name.casefold()] = _create(own.club, name, len(known), language)
    return [known[name.casefold()] for name in wanted]


def _create(club: Club, name: str, number: int, language: str) -> User:
    pupil = User.objects.create(
        username=f"pupil_{short_code(12).lower()}",
        password=make_password(None),
        pupil_name=name,
        on_leaderboards=False,
    )
    # A child who cannot read finds their name by its animal, so the animals go round in turn.
    animal = list(guest_names.ANIMALS)[number % len(guest_names.ANIMALS)]
    alias = f"{names.guest_name().split()[0]} {animal}"
    Player.objects.create(
        user=pupil,
        guest_name=guest_names.translated(alias, language),
        preferences=Preferences.stored({"language": language}).model_dump(),
    )
    club.memberships.create(user=pupil, role=Role.PUPIL)
    _issue_card(pupil)
    return pupil


def _issue_card(pupil: User) -> None:
    pictures = secrets.SystemRandom().sample(list(PICTURES), PICTURES_IN_A_PASSWORD)
    fresh = {"code": short_code(CARD_CODE_LENGTH), "pictures": "".join(pictures), "wrong_tries": 0}
    pupil.card = Card.objects.update_or_create(user=pupil, defaults=fresh)[0]


@contextmanager
def _changing(club_id: UUID, teacher: User | None, pupil_id: int, *more: UUID) -> Iterator[User]:
    teacher_in(club_id, teacher)
    with transaction.atomic():
        access.lock_users(find(club_id, pupil_id))  # Users and players are locked before clubs.
        list(Player.objects.locked().filter(user=pupil_id))
        list(Club.objects.locked().filter(pk__in=[club_id, *more]))
        with teaching(club_id, teacher):
            yield find(club_id, pupil_id)


def rename(club_id: UUID, teacher: User | None, pupil_id: int, typed: str) -> None:
    check_names([name] if (name := names.tidy_words(typed)) else [])
    with _changing(club_id, teacher, pupil_id) as pupil:
        if name.casefold() in map(str.casefold, _other_names(club_id, pupil)):
            raise Conflict(_("Another pupil has that name. Add an initial."), "name_taken")
        User.objects.filter(pk=pupil.pk).update(pupil_name=name)


def _other_names(club_id: UUID, pupil: User) -> list[str]:
    return list(_pupils(club_id).exclude(pk=pupil.pk).values_list("pupil_name", flat=True))


def new_card(club_id: UUID, teacher: User | None, pupil_id: int) -> None:
    with _changing(club_id, teacher, pupil_id) as pupil:
        _issue_card(pupil)
        # Sessions are tied to the stored password, so this signs out whoever had the old card.
        User.objects.filter(pk=pupil.pk).update(password=make_password(None))


def unlock(club_id: UUID, teacher: User | None, pupil_id: int) -> None:
    with _changing(club_id, teacher, pupil_id) as pupil:
        Card.objects.filter(user=pupil).update(wrong_tries=0)


def hand_over(club_id: UUID, teacher: User | None, pupil_id: int, *, allowed: bool) -> None:
    with _changing(club_id, teacher, pupil_id) as pupil:
        Card.objects.filter(user=pupil).update(handed_over=allowed)


def move(club_id: UUID, teacher: User | None, pupil_id: int, to: UUID) -> None:
    with _changing(club_id, teacher, pupil_id, to) as pupil, teaching(to, teacher) as there:
        if to == club_id:
            return
        if len(taken := _other_names(to, pupil)) >= MOST_PUPILS:
            raise _class_full()
        clubs.take_out(pupil.memberships.get())
        there.club.memberships.create(user=pupil, role=Role.PUPIL)
        distinct = told_apart([*taken, pupil.pupil_name[: LONGEST_PUPIL_NAME - 3]])[-1]
        if distinct != pupil.pupil_name[: LONGEST_PUPIL_NAME - 3]:
            User.objects.filter(pk=pupil.pk).update(pupil_name=distinct)


def delete(club_id: UUID, teacher: User | None, pupil_id: int) -> None:
    with _changing(club_id, teacher, pupil_id) as pupil:
        lifecycle.delete_account(pupil)


@transaction.atomic
def become_member(pupil: User, username: str, password: str) -> User:
    """Makes a handed-over pupil an ordinary member, who keeps their play and leaves the class."""
    users = access.lock_users(pupil)
    list(Player.objects.locked().filter(user=pupil))
    list(Club.objects.of(pupil).locked())
    if not Card.objects.filter(user=pupil, handed_over=True).delete()[0]:
        raise NotAllowed(_("Ask your teacher first."))
    (user,), membership = users, pupil.memberships.get()
    league.store_finished_weeks(membership.club)
    clubs.take_out(membership)
    user.username, user.pupil_name = username, ""
    user.set_password(password)
    user.save()
    return user


@transaction.atomic
def add_teacher(club_id: UUID, teacher: User, friend: User) -> None:
    """Only a friend can be added, so that a mistyped name shows no stranger the pupils."""
    teacher_in(club_id, teacher)
    access.check_may_send(teacher, friend)
    with teaching(club_id, teacher) as own:
        if access.is_in(club_id, friend):
            return
        clubs.check_room_for(friend, Club.Kind.CLASS)
        if own.club.memberships.exclude(role=Role.PUPIL).count() >= MOST_TEACHERS:
            raise Conflict(_("A class can have %(most)s teachers.") % {"most": MOST_TEACHERS})
        Player.objects.get_or_create(user=friend)
        own.club.memberships.create(user=friend, role=Role.DEPUTY)


def set_ranking(club_id: UUID, teacher: User | None, *, is_on: bool) -> None:
    with teaching(club_id, teacher):
        Club.objects.filter(pk=club_id).update(has_league=is_on)
