from functools import cache
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from common.redirects import go_back
from moderation.announcements import service as announcements
from moderation.announcements.models import Announcement

COOKIE = "announcement"


def announcement(request: HttpRequest) -> dict[str, Any]:
    """A context processor. It asks nothing of the database unless a page uses it."""

    def unread() -> Announcement | None:
        try:
            return _unread(request)
        except (OperationalError, InterfaceError):
            return None  # A page that needs nothing else from the database still opens.

    return {"announcement": cache(unread)}


def _unread(request: HttpRequest) -> Announcement | None:
    found = announcements.on_show()
    return found if found and str(found.pk) != request.COOKIES.get(COOKIE) else None


@require_safe
def current(request: HttpRequest) -> HttpResponse:
    """The banner, or nothing. Every page in sight asks for it once a minute."""
    if not (found := _unread(request)):
        return HttpResponse()
    context = {"announcement": found, "folded": "folded" in request.GET}
    return HttpResponse(render_to_string("moderation/announcements/banner.html", context))


@require_POST
def dismiss(request: HttpRequest, pk: int) -> HttpResponse:
    """On this device only, so that it works alike for a visitor who has never played."""
    is_script = request.headers.get("Accept") == "application/json"
    response = HttpResponse(status=204) if is_script else go_back(request, "/")
    response.set_cookie(
        COOKIE,
        str(pk),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
