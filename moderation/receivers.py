from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db.models import F
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import User
from accounts.signals import mail_tried, standing_changed
from moderation import contacts
from moderation.actions import appeals
from moderation.actions.members import MODERATORS
from moderation.models import Contact, MailFailure
from social.rooms.models import Room
from social.signals import game_sent, gesture_made, invitation_sent, request_sent


@receiver(standing_changed)
def close_appeals_with_their_suspension(user: User, **kwargs: Any) -> None:
    appeals.close_lapsed(user)


@receiver(gesture_made)
def count_gesture(seat_id: int, kind: str, what: str, **kwargs: Any) -> None:
    contacts.count_gesture(seat_id, kind, what)


@receiver(invitation_sent)
def count_invitation(user: User, other: User, room: Room, **kwargs: Any) -> None:
    contacts.count_approach(user, other, Contact.Kind.INVITATION, room)


@receiver(request_sent)
def count_request(user: User, other: User, **kwargs: Any) -> None:
    contacts.count_approach(user, other, Contact.Kind.REQUEST)


@receiver(game_sent)
def count_game(user: User, other: User, what: str, **kwargs: Any) -> None:
    contacts.count_approach(user, other, Contact.Kind(what))


@receiver(mail_tried)
def note_mail(error: OSError | None, **kwargs: Any) -> None:
    if error is None:
        MailFailure.objects.all().delete()
        return
    # Only the error's class is kept, because its message may hold the address.
    latest = {"latest_at": timezone.now(), "error": type(error).__name__}
    MailFailure.objects.update_or_create(
        pk=1,
        defaults=latest | {"times": F("times") + 1},
        create_defaults=latest | {"since": timezone.now()},
    )


MODERATORS_PERMISSIONS = [
    "moderate",
    "view_user",
    "view_moderationentry",
    "view_result",
    "view_ratedrace",
    "view_report",
    "view_room",
    "view_club",
    "view_dailycode",
    "view_challenge",
    "view_party",
    "view_announcement",
    "view_listedword",
]


def create_moderators_group(**kwargs: Any) -> None:
    group, _ = Group.objects.get_or_create(name=MODERATORS)
    group.permissions.add(*Permission.objects.filter(codename__in=MODERATORS_PERMISSIONS))
