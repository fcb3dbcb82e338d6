"""Who may see, meet or invite whom. Friends, blocks, bars, clubs and pupils all count here."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import Block, Club, Friendship, Membership, Player, User
from accounts.models.clubs import Role
from common.errors import NotAllowed, NotFound


def lock_users(*users: User) -> list[User]:
    """Keeps out a block, a bar or a deletion until the transaction ends, and reads them afresh."""
    return list(User.objects.locked().filter(pk__in=[user.pk for user in users]))


# Friends, blocks and bars


def friends_of(user: User) -> QuerySet[User]:
    accepted = Friendship.objects.accepted()
    asked = accepted.filter(sender=user).values("receiver")
    asking = accepted.filter(receiver=user).values("sender")
    return User.objects.filter(pk__in=asked.union(asking))


def are_friends(user: User, other: User) -> bool:
    return Friendship.objects.accepted().between(user, other).exists()


def blocked_with(player: Player | UUID) -> QuerySet[User]:
    """The members who block this player, or whom they block."""
    blocked = Block.objects.filter(blocker__player=player).values("blocked")
    blockers = Block.objects.filter(blocked__player=player).values("blocker")
    return User.objects.filter(pk__in=blocked.union(blockers))


def have_a_block(user: User, other: User) -> bool:
    return Block.objects.between(user, other).exists()


def check_may_socialise(user: User) -> None:
    _check_not_barred(user)
    if user.is_pupil and Club.objects.of(user).filter(closed=True).exists():
        raise _closed()


def _check_not_barred(user: User) -> None:
    if not user.may_socialise:
        raise NotAllowed(_("A moderator has barred you from playing with others."), "barred")


def may_approach(user: User, other: User) -> bool:
    """Whether one member may reach another by a request or a link. A pupil is out of reach."""
    are_free = all(each.may_socialise and not each.is_pupil for each in (user, other))
    return are_free and not have_a_block(user, other)


def check_may_send(user: User, friend: User) -> None:
    """Checks that a member may send another a game. Call it inside the transaction that does."""
    fresh = {each.pk: each for each in lock_users(user, friend)}
    if not are_friends(user, friend):
        raise NotAllowed(_("You can send that only to a friend."), "not_friends")
    check_may_socialise(fresh[user.pk])
    if not fresh[friend.pk].may_socialise:
        raise NotAllowed(_("That could not be sent."))


# Clubs and classes


def membership_in(club_id: UUID, user: User | None) -> Membership:
    """To anybody outside it, a club looks as if it did not exist."""
    own = Membership.objects.filter(club=club_id, user=user).select_related("club")
    if not (user and (membership := own.first())):
        raise NotFound(_("You are in no such club or class."))
    membership.user = user
    return membership


def check_may_use(membership: Membership) -> None:
    """A member who is refused here can still leave the club."""
    _check_not_barred(membership.user)
    if membership.club.closed:
        raise _closed()


def _closed() -> NotAllowed:
    return NotAllowed(_("A moderator has closed this club."), "club_closed")


def is_in(club_id: UUID, user: User | None) -> bool:
    return user is not None and Membership.objects.filter(club=club_id, user=user).exists()


def class_of(pupil: User) -> Club:
    return Club.objects.get(memberships__user=pupil, memberships__role=Role.PUPIL)


def within_reach(membership: Membership) -> QuerySet[User]:
    """The others in a club whom this member may invite, and whose play they may see."""
    others = User.objects.admitted().filter(memberships__club=membership.club_id)
    blocked = blocked_with(membership.user.player)
    return others.exclude(Q(pk=membership.user_id) | Q(pk__in=blocked) | Q(barred_from_social=True))


def check_may_enter(club: Club | None, user: User | None) -> None:
    """Checks a player against the club that a room was opened for, if any."""
    if club and club.is_class:
        if not is_in(club.pk, user):
            raise NotAllowed(_("This room is for one class only."), "class_only")
    elif user and user.is_pupil:
        raise NotAllowed(_("You can play only with your own class."), "class_only")
