"""The `browser` cookie, which identifies a browser across signing in and out.

With it, a request is still recognised when the response that carried a new session was lost.
"""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.models import digests

COOKIE = "browser"
ISSUED = "BROWSER_COOKIE"


def keys_of(request: HttpRequest) -> list[str]:
    """Returns the browser's digest under the current secret key, then under earlier ones."""
    token = request.META.get(ISSUED) or request.COOKIES.get(COOKIE)
    return digests(COOKIE, token) if token else []


def key_of(request: HttpRequest) -> str | None:
    return next(iter(keys_of(request)), None)


def issue(request: HttpRequest) -> None:
    """Makes the response set the cookie, or renew it."""
    request.META.setdefault(ISSUED, request.COOKIES.get(COOKIE) or secrets.token_urlsafe(24))


def replace(request: HttpRequest) -> None:
    """Makes the response set a new cookie, which nothing stored so far matches."""
    request.META[ISSUED] = secrets.token_urlsafe(24)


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
