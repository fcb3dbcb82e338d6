from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Friendship, User
from accounts.signals import (
    access_revoked,
    friendship_changed,
    member_notified,
    member_renamed,
)
from social.live.publishing import member_group, publish


@receiver([friendship_changed, access_revoked])
def tell_both(user: User, other: User, **kwargs: Any) -> None:
    publish(member_group(user.pk))
    publish(member_group(other.pk))


@receiver(member_notified)
def tell_member(user: User, **kwargs: Any) -> None:
    publish(member_group(user.pk))


@receiver(member_renamed)
def show_new_name(user: User, **kwargs: Any) -> None:
    for pair in Friendship.objects.filter(Q(sender=user) | Q(receiver=user)):
        publish(member_group(pair.receiver_id if pair.sender_id == user.pk else pair.sender_id))
