from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import Q
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import Friendship, Player, User
from accounts.signals import (
    access_revoked,
    friendship_changed,
    member_notified,
    member_renamed,
    social_access_ended,
)
from social.live.broadcasts import broadcast, member_group, session_group
from social.races.models import Ticket


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, **kwargs: Any) -> None:
    if key := request.session.session_key:
        broadcast(session_group(key), "signed_out")


@receiver([friendship_changed, access_revoked])
def tell_both(user: User, other: User, **kwargs: Any) -> None:
    broadcast(member_group(user.pk))
    broadcast(member_group(other.pk))


@receiver(member_notified)
def tell_member(user: User, **kwargs: Any) -> None:
    broadcast(member_group(user.pk))


@receiver(member_renamed)
def show_new_name(user: User, **kwargs: Any) -> None:
    for pair in Friendship.objects.filter(Q(sender=user) | Q(receiver=user)):
        broadcast(member_group(pair.receiver_id if pair.sender_id == user.pk else pair.sender_id))


@receiver(social_access_ended)
def take_out_of_the_queue(player: Player, **kwargs: Any) -> None:
    Ticket.objects.filter(player=player).delete()
