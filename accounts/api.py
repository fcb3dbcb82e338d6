"""The check that every API request passes, and the routes for a player's settings and name."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Router
from ninja.security import APIKeyCookie
from ninja.utils import check_csrf
from pydantic import BaseModel, Field

from accounts import players, preferences, usernames
from accounts.preferences import Preferences
from common.api import responses
from common.errors import Conflict, CsrfFailure


def viewer_key(request: HttpRequest) -> str:
    """A page sends this back with its API calls, to say who was signed in when it loaded."""
    user = players.member(request)
    return f"member-{user.pk}" if user else "guest"


class Visitor(APIKeyCookie):
    """Lets anyone in, with or without a session, once the CSRF check has passed."""

    param_name = settings.SESSION_COOKIE_NAME

    def __init__(self) -> None:
        super().__init__(csrf=False)

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        if check_csrf(request):
            raise CsrfFailure
        # A tab left open across a sign-in or sign-out must not act for the other player.
        drawn_for = request.headers.get("X-Viewer")
        if drawn_for and drawn_for != viewer_key(request):
            raise Conflict(_("Someone has signed in or out. Reload the page."), "viewer_changed")
        return True


router = Router(tags=["players"])


@router.get("/settings", response=responses(Preferences))
def read_settings(request: HttpRequest) -> Preferences:
    return preferences.current(request)


@router.patch("/settings", response=responses(Preferences))
def change_settings(request: HttpRequest, response: HttpResponse, body: Preferences) -> Preferences:
    """Changes the fields that are sent and leaves the rest."""
    return preferences.change(request, response, body)


class AccountName(BaseModel):
    username: str = Field(max_length=400)


@router.patch("/account", response=responses(AccountName))
def change_name(request: HttpRequest, body: AccountName) -> AccountName:
    """A member can do this once in 30 days, and at once after a moderator's reset."""
    user = usernames.rename(players.require_member(request), body.username)
    return AccountName(username=user.username)
