from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import access, notices
from accounts.models import Friendship, Notice, Player, User
from accounts.models.notices import Category
from accounts.signals import (
    access_revoked,
    friendship_changed,
    member_renamed,
    notices_changed,
    social_access_ended,
)
from games.boards.signals import results_voided
from social.clubs import league
from social.friends.friendships import ACCEPTED
from social.live.broadcasts import broadcast, member_group, session_group
from social.matches import matches
from social.matches.models import Match
from social.races.models import Ticket


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        broadcast(session_group(key), "signed_out")


@receiver([friendship_changed, access_revoked])
def tell_both(user: User, other: User, **kwargs: Any) -> None:
    broadcast(member_group(user.pk))
    broadcast(member_group(other.pk))


@receiver(notices_changed)
def tell_member(user_id: int, **kwargs: Any) -> None:
    broadcast(member_group(user_id))


@receiver(access_revoked)
def void_matches_of_former_friends(user: User, other: User, **kwargs: Any) -> None:
    matches.void(Match.objects.between(user, other))


@receiver(social_access_ended)
def void_matches_of_the_barred(player: Player, **kwargs: Any) -> None:
    if player.user:
        matches.void(Match.objects.of(player.user))


@receiver(access_revoked)
def clear_inboxes_of_each_other(user: User, other: User, **kwargs: Any) -> None:
    """Two who are no longer friends may still share a board. Two with a block share nothing."""
    between = Notice.objects.filter(
        Q(user=user, sender__user=other) | Q(user=other, sender__user=user)
    )
    if not access.have_a_block(user, other):
        between = between.filter(Q(category=Category.INVITATION) | Q(kind=ACCEPTED.name))
    notices.withdraw(between)


@receiver(social_access_ended)
def clear_inboxes_of_the_barred(player: Player, **kwargs: Any) -> None:
    notices.withdraw(player.sent_notices.all() | notices.inbox_of(player))


@receiver(member_renamed)
def show_new_name(user: User, **kwargs: Any) -> None:
    for pair in Friendship.objects.filter(Q(sender=user) | Q(receiver=user)):
        broadcast(member_group(pair.receiver_id if pair.sender_id == user.pk else pair.sender_id))


@receiver(social_access_ended)
def take_out_of_the_queue(player: Player, **kwargs: Any) -> None:
    Ticket.objects.filter(player=player).delete()


@receiver(results_voided)
def rescore_club_weeks(user: User, **kwargs: Any) -> None:
    league.rescore(user)
