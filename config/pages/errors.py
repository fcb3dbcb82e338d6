"""Turns every failure into the documented JSON under /api and into a page elsewhere."""

import sys
from collections.abc import Callable

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from common import refusals
from common.refusal_pages import respond, respond_to_anyone
from common.refusals import Refusal
from config.pages.glued import address_meant


class ErrorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if response.status_code == refusals.NotFound.status and (meant := address_meant(request)):
            return HttpResponseRedirect(meant)
        if response.status_code != refusals.WrongMethod.status:
            return response
        explained = respond(request, refusals.WrongMethod())
        explained["Allow"] = response["Allow"]
        return explained

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return respond(request, error) if isinstance(error, Refusal) else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    too_large = isinstance(exception, RequestDataTooBig)
    return respond_to_anyone(request.path, refusals.TooLarge() if too_large else Refusal())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, refusals.NotAllowed())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return respond(request, refusals.NotFound())


def server_error(request: HttpRequest) -> HttpResponse:
    database_away = isinstance(sys.exception(), OperationalError | InterfaceError)
    refusal = refusals.Unavailable() if database_away else refusals.Broken()
    return respond_to_anyone(request.path, refusal)
