"""Turns away a request whose text cannot be read, before any view meets it."""

import re
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from common.refusal_pages import respond_to_anyone
from common.refusals import NotFound, Refusal

# What Python's codecs and header parser raise at a strange charset or parameter.
PARSING_ERRORS = (ValueError, LookupError, TypeError)
LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


class ScreeningMiddleware:
    """It must come before whatever reads a form."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            _screen(request)
        except Refusal as refusal:
            return respond_to_anyone(request.path, refusal)
        return self.get_response(request)


def _screen(request: HttpRequest) -> None:
    """Postgres holds no NUL, and UTF-8 no lone surrogate. A form explains a NUL for itself."""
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
