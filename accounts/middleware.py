from collections.abc import Callable

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from accounts import languages, players, preferences
from accounts.signin import known_browsers
from common import browsers


class VisitMiddleware:
    """Keeps a returning visitor's cookies alive, and their pages out of every cache."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        guest_id = _resume_session(request)
        renewed = request.session.modified
        member_before = request.session.get(auth.SESSION_KEY)
        languages.follow_member(request)
        if guest_id and _is_the_players_own_move(request):
            languages.rename_guest(request)
        response = self.get_response(request)
        if guest_id:
            players.keep_guest(request, guest_id)
        # Only on GET, because renewing the cookies beside a change to them could undo it.
        if renews_cookies := renewed and request.method == "GET":
            preferences.renew_cookies(request, response)
        member = request.session.get(auth.SESSION_KEY)
        if member and (renews_cookies or member != member_before):
            known_browsers.remember(request, response, member)
        if token := request.META.get(browsers.ISSUED):
            browsers.keep(response, browsers.COOKIE, token)
            if browsers.COOKIE not in request.COOKIES:
                players.link_guest_to_browser(request)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, no_store=True)
        return response


def _resume_session(request: HttpRequest) -> str | None:
    """Renews the session or finds its lost guest, and returns the guest's id."""
    request.session.keys()  # This loads the session, which empties it if its key has expired.
    if request.session.is_empty():
        # Another tab may just have signed in or out and got a new cookie. Hiding the old one stops
        # Django from deleting the new one.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        if _is_the_players_own_move(request):
            players.recover_guest(request)
    players.renew_visit(request)
    guest_id: str | None = request.session.get(players.GUEST_KEY)
    return guest_id


def _is_the_players_own_move(request: HttpRequest) -> bool:
    """Whether the player opened a page or sent a form, as opposed to a script's request."""
    opens_a_page = "text/html" in request.headers.get("Accept", "")
    return not request.path.startswith("/api/") and (opens_a_page or request.method == "POST")
