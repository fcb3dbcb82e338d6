"""A cookie that names one browser. Signing in or out leaves it alone, so a request is still
recognised when the answer that carried a new session was lost."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.models import digests

COOKIE = "browser"
ISSUED = "BROWSER_COOKIE"


def keys_of(request: HttpRequest) -> list[str]:
    """Its key, then those that it had under earlier secret keys."""
    token = request.META.get(ISSUED) or request.COOKIES.get(COOKIE)
    return digests(COOKIE, token) if token else []


def key_of(request: HttpRequest) -> str | None:
    return next(iter(keys_of(request)), None)


def issue(request: HttpRequest) -> None:
    """The answer will set the cookie, or give it its full life again."""
    request.META.setdefault(ISSUED, request.COOKIES.get(COOKIE) or secrets.token_urlsafe(24))


def keep(response: HttpResponse, name: str, value: str) -> None:
    """Sets a cookie that lasts as long as a session."""
    response.set_cookie(
        name,
        value,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
