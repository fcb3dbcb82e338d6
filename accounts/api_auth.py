"""Who may call the API, and the shape of its errors."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from ninja import Schema
from ninja.security import APIKeyCookie
from ninja.utils import check_csrf

from accounts import players
from accounts.refusals import Conflict, CsrfFailure


class ErrorOut(Schema):
    error: str
    message: str


def answers(success: Any, pending: Any = None) -> dict[Any, Any]:
    """A route's documented answers: its own, and the errors that any route may give."""
    own = {200: success, 202: pending} if pending else {200: success}
    return {**own, frozenset({401, 403, 404, 409, 413, 422, 429, 503}): ErrorOut}


def viewer_key(request: HttpRequest) -> str:
    """Tells a page whom it was drawn for."""
    user = players.member(request)
    return f"member-{user.pk}" if user else "guest"


class Visitor(APIKeyCookie):
    """Anyone, with or without a session."""

    param_name = settings.SESSION_COOKIE_NAME

    def __init__(self) -> None:
        super().__init__(csrf=False)

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        if check_csrf(request):
            raise CsrfFailure
        # A tab left open across a sign-in or sign-out must not act for the other player.
        drawn_for = request.headers.get("X-Viewer")
        if drawn_for and drawn_for != viewer_key(request):
            raise Conflict("Someone has signed in or out. Reload the page.", "viewer_changed")
        return True
