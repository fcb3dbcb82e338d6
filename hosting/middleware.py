"""Middleware for the request log, for unreadable requests, and for the sockets' CSP."""

import logging
import re
import time
from collections.abc import Callable

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from common.errors import NotFound, Refusal
from common.responses import anonymous_error_response

logger = logging.getLogger("codebreaker.requests")

SLOW_SECONDS = 5


class RequestLogMiddleware:
    """Logs the route's pattern and not the path, so a line names no player, link or key."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = self.get_response(request)
        took = time.monotonic() - start
        route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
        level = logging.WARNING if took > SLOW_SECONDS else logging.INFO
        logger.log(
            level, "%s %s %d %d ms", request.method, route, response.status_code, 1000 * took
        )
        return response


# Python's codecs and header parser raise these at a strange charset or parameter.
PARSING_ERRORS = (ValueError, LookupError, TypeError)
LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


class ScreeningMiddleware:
    """Refuses a request whose text cannot be read. It must come before anything reads a form."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            _screen(request)
        except Refusal as refusal:
            return anonymous_error_response(request.path, refusal)
        return self.get_response(request)


def _screen(request: HttpRequest) -> None:
    """Refuses text that Postgres cannot store. Forms have their own message for a NUL."""
    if "\0" in request.path:
        raise NotFound
    request.body  # noqa: B018  Once a multipart form is parsed, the API could not read it.
    try:
        query, form = (
            "".join(name + "".join(values) for name, values in fields.lists())
            for fields in (request.GET, request.POST)
        )
    except PARSING_ERRORS as error:
        raise Refusal from error
    if "\0" in query or LONE_SURROGATE.search(query + form):
        raise Refusal


class SocketPolicyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        origin = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        return csp_update({"default-src": [origin]})(self.get_response)(request)
