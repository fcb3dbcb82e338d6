from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control

from accounts import players, preferences


class VisitMiddleware:
    """Keeps a returning visitor's cookies alive, and their pages out of every cache."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        players.renew_visit(request)
        if request.session.is_empty():
            # Django would answer a dead cookie by deleting it. From a request that crossed a
            # sign-in or sign-out in another tab, that would delete the new one, and its guest.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        renewed = request.session.modified
        guest_id = request.session.get(players.GUEST_KEY)
        response = self.get_response(request)
        if guest_id:
            players.keep_guest(request, guest_id)
        if renewed:
            preferences.renew_cookie(request, response)
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, no_store=True)
        return response
