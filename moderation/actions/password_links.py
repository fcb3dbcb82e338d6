"""A link from the host that lets a locked-out member set a password, once.

Its key is its entry in the log, signed together with the member's present password. So nothing
else is stored, and setting the password ends the link.
"""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import devices
from accounts.models import User
from accounts.notices import notify
from accounts.signin.passwords import lift_lock_out
from common.errors import NotAllowed, NotFound
from common.models import digest
from moderation.actions import notice_kinds
from moderation.actions.log import log
from moderation.actions.members import latest_entry
from moderation.models import ModerationEntry

MADE = "made password link"
LASTS = timedelta(hours=24)


def can_have_one(user: User) -> bool:
    return user.is_active and not (user.is_staff or user.is_superuser or user.is_pupil)


@transaction.atomic
def make(host: User, target: User, reason: str) -> str:
    """Returns the link's path. Any earlier link stops working."""
    if not host.is_superuser:
        raise NotAllowed("Only a superuser can make a password link.")
    user = User.objects.locked().get(pk=target.pk)
    if not can_have_one(user):
        raise NotAllowed(f"{user} is staff or a pupil, and cannot have a password link.")
    log(host, user, MADE, reason)
    notify(user, notice_kinds.PASSWORD_LINK_MADE, reason=reason)
    entry = latest_entry(user, MADE)
    return reverse("password_link", args=[entry, _signature(entry, user)])


def member_for(entry_id: int, signature: str) -> User:
    fresh = ModerationEntry.objects.filter(action=MADE, created_at__gt=timezone.now() - LASTS)
    user = User.objects.filter(pk__in=fresh.filter(pk=entry_id).values("target_id")).first()
    if not (
        user
        and can_have_one(user)
        and entry_id == latest_entry(user, MADE)
        and constant_time_compare(signature, _signature(entry_id, user))
    ):
        raise NotFound(_("That link has been used or is too old. Ask for a new one."))
    return user


@transaction.atomic
def use(entry_id: int, signature: str, password: str) -> None:
    """It signs nobody in, so a second factor is asked for as usual. Open sessions end."""
    list(User.objects.locked().filter(pk=member_for(entry_id, signature).pk))
    user = member_for(entry_id, signature)  # Another request may have used it meanwhile.
    user.set_password(password)
    user.save(update_fields=["password"])
    devices.sign_out(devices.of(user))
    lift_lock_out(user)


def _signature(entry_id: int, user: User) -> str:
    return digest("password link", entry_id, user.pk, user.password)[:32]
