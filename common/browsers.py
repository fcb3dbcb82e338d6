"""A cookie that names one browser. Signing in or out leaves it alone, so a request is still
recognised when the answer that carried a new session was lost."""

import secrets

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from common.models import digest

COOKIE = "browser"
ISSUED = "BROWSER_COOKIE"


def key_of(request: HttpRequest) -> str | None:
    token = request.META.get(ISSUED) or request.COOKIES.get(COOKIE)
    return digest(COOKIE, token) if token else None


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
