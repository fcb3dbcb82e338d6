"""Friend requests and blocks."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.access import are_friends, check_may_socialise, may_approach
from accounts.models import Block, Friendship, Player, User
from accounts.models.notices import Category, NoticeKind
from accounts.signals import access_revoked, friendship_changed
from common.errors import Conflict, Malformed, NotAllowed, NotFound
from common.rate_limits import RateLimit
from social.signals import request_sent

MOST_FRIENDS = 200
REQUESTS = RateLimit(
    "friend-requests", 20, timedelta(hours=1), _("That is a lot of requests. Try again in an hour.")
)

ASKED = NoticeKind("friend_request", _("{sender} wants to be your friend."), Category.INVITATION)
ACCEPTED = NoticeKind("friend_accepted", _("{sender} is now your friend."), Category.RESULT)


@transaction.atomic
def request_friend(user: User, other: User) -> Friendship:
    """Asking someone who has already asked accepts their request."""
    _lock_pair(user, other)
    if Block.objects.filter(blocker=user, blocked=other).exists():
        raise Conflict(
            _("You have blocked %(name)s. Unblock them first.") % {"name": other}, "blocked"
        )
    check_may_socialise(user)
    if not may_approach(user, other):
        raise NotAllowed(_("That request could not be sent."))
    friendship = Friendship.objects.between(user, other).first()
    if friendship is None:
        return _send_request(user, other)
    if friendship.accepted_at:
        raise Conflict(
            _("You and %(name)s are already friends.") % {"name": other}, "already_friends"
        )
    if friendship.sender_id == user.pk:
        raise Conflict(_("You have already asked %(name)s.") % {"name": other}, "already_asked")
    return accept(user, other)


@transaction.atomic
def accept(user: User, other: User) -> Friendship:
    _lock_pair(user, other)
    check_may_socialise(user)
    friendship = Friendship.objects.filter(sender=other, receiver=user).first()
    if friendship is None:
        raise NotFound(
            _("%(name)s is no longer asking to be your friend.") % {"name": other}, "no_request"
        )
    if friendship.accepted_at is None:
        _check_room_for_friend(user)
        friendship.accepted_at = timezone.now()
        friendship.save(update_fields=["accepted_at"])
        notices.withdraw(user.notices.filter(kind=ASKED.name, sender__user=other))
        notices.notify(other, ACCEPTED, sender=_player_of(user), link=reverse("together"))
        friendship_changed.send(User, user=user, other=other)
    return friendship


@transaction.atomic
def remove(user: User, other: User) -> None:
    """Decline, cancel or end whatever is between the two."""
    _lock_pair(user, other)
    Friendship.objects.between(user, other).delete()
    access_revoked.send(User, user=user, other=other)


@transaction.atomic
def drop_request(user: User, other: User) -> None:
    """Unlike `remove`, it refuses if the request was accepted after the page was loaded."""
    _lock_pair(user, other)
    if are_friends(user, other):
        raise Conflict(
            _("You and %(name)s are already friends.") % {"name": other}, "already_friends"
        )
    remove(user, other)


@transaction.atomic
def block(user: User, other: User) -> None:
    _lock_pair(user, other)
    Block.objects.get_or_create(blocker=user, blocked=other)
    remove(user, other)


def unblock(user: User, other: User) -> None:
    Block.objects.filter(blocker=user, blocked=other).delete()


def _send_request(user: User, other: User) -> Friendship:
    _check_room_for_friend(user)
    REQUESTS.spend(user.pk)
    friendship = Friendship.objects.create(sender=user, receiver=other)
    notices.notify(other, ASKED, sender=_player_of(user), link=reverse("friends"))
    request_sent.send(User, user=user, other=other)
    friendship_changed.send(User, user=user, other=other)
    return friendship


def _player_of(user: User) -> Player:
    return Player.objects.get_or_create(user=user)[0]


def _check_room_for_friend(user: User) -> None:
    # Requests received do not count, or strangers could fill anyone's list.
    received = Friendship.objects.accepted().filter(receiver=user)
    if received.count() + Friendship.objects.filter(sender=user).count() >= MOST_FRIENDS:
        raise Conflict(
            _("You can have %(most)s friends, requests included.") % {"most": MOST_FRIENDS},
            "list_full",
        )


def _lock_pair(user: User, other: User) -> None:
    if user.pk == other.pk:
        raise Malformed(_("That is your own name."), "yourself")
    if len(User.objects.locked().filter(pk__in=[user.pk, other.pk])) < 2:
        raise NotFound(_("That player has left the site."), "unknown_player")
