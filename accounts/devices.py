"""Where a member is signed in. allauth notes each sign-in, and nothing is tracked after it."""

from datetime import timedelta
from typing import Any

from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User


def of(user: User) -> QuerySet[Any]:
    found: QuerySet[Any] = UserSession.objects.filter(user=user)
    return found


def signed_in(user: User) -> list[Any]:
    """Lists the last used first. That date comes from the session's expiry, renewed daily."""
    life = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    session = Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=timezone.now())
    UserSession.objects.purge_and_list(user)  # This drops sessions that a new password has ended.
    dated = of(user).annotate(ends_at=Subquery(session.values("expire_date")))
    devices = list(dated.exclude(ends_at=None).order_by("-ends_at"))
    for device in devices:
        device.name, device.used_at = device_name(device.user_agent), device.ends_at - life
    return devices


@transaction.atomic
def sign_out(devices: QuerySet[Any]) -> None:
    Session.objects.filter(pk__in=devices.values("session_key")).delete()
    devices.delete()


def forget_ended() -> None:
    UserSession.objects.exclude(Exists(Session.objects.filter(pk=OuterRef("session_key")))).delete()


# The order matters, because a browser's user agent also names those listed below it.
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def device_name(user_agent: str) -> str:
    """Returns a name such as "Chrome, Android", or an empty string if it is unknown."""
    found = [
        next((name for mark, name in table.items() if mark in user_agent), "")
        for table in (BROWSERS, SYSTEMS)
    ]
    return ", ".join(filter(None, found))
