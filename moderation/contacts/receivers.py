from typing import Any

from django.dispatch import receiver

from accounts.models import User
from moderation.contacts import service as contacts
from moderation.contacts.models import Contact
from social.rooms.models import Room
from social.signals import gesture_made, invitation_sent, request_sent


@receiver(gesture_made)
def count_gesture(seat_id: int, kind: str, what: str, **kwargs: Any) -> None:
    contacts.count_gesture(seat_id, kind, what)


@receiver(invitation_sent)
def count_invitation(user: User, other: User, room: Room, **kwargs: Any) -> None:
    contacts.count_approach(user, other, Contact.Kind.INVITATION, room)


@receiver(request_sent)
def count_request(user: User, other: User, **kwargs: Any) -> None:
    contacts.count_approach(user, other, Contact.Kind.REQUEST)
