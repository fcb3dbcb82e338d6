"""A form with the wrong CSRF token. Mostly, someone has signed in since it was drawn."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts import players
from common import refusals
from common.redirects import go_back
from common.refusal_pages import respond


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return respond(request, refusals.CookiesOff())
    route = request.resolver_match.route if request.resolver_match else ""
    if players.member(request) and route in ("accounts/login/", "accounts/signup/"):
        return go_back(request, "/")  # What the form was for has happened.
    return respond(request, refusals.StalePage())
