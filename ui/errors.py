"""Turns every failure into the documented JSON under /api and into a page elsewhere."""

import sys
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from common import errors
from common.errors import Refusal
from common.links import address_meant
from common.responses import anonymous_error_response, error_response, redirect_back


class ErrorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == errors.NotFound.status and (meant := address_meant(request)):
            return HttpResponseRedirect(meant)
        if response.status_code != errors.WrongMethod.status:
            return response
        explained = error_response(request, errors.WrongMethod())
        explained["Allow"] = response["Allow"]
        return explained

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return error_response(request, error) if isinstance(error, Refusal) else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    too_large = isinstance(exception, RequestDataTooBig)
    return anonymous_error_response(request.path, errors.TooLarge() if too_large else Refusal())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, errors.NotAllowed())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, errors.NotFound())


def server_error(request: HttpRequest) -> HttpResponse:
    database_away = isinstance(sys.exception(), OperationalError | InterfaceError)
    refusal = errors.Unavailable() if database_away else errors.Broken()
    return anonymous_error_response(request.path, refusal)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        return error_response(request, errors.CookiesOff())
    route = request.resolver_match.route if request.resolver_match else ""
    if request.user.is_authenticated and route in ("accounts/login/", "accounts/signup/"):
        # They signed in from another tab, so the form's job is done.
        return redirect_back(request, "/")
    return error_response(request, errors.StalePage())
