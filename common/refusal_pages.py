"""A refusal as the documented JSON under /api, and as a page elsewhere."""

import random

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from common.refusals import Refusal, Unavailable

# Spread out, so that those who were turned away together do not return together.
RETRY_SECONDS = range(2, 7)


def respond(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return _explain(request.path, refusal, request)


def respond_to_anyone(path: str, refusal: Refusal) -> HttpResponse:
    """It touches neither the session nor the database."""
    return _explain(path, refusal, None)


def _explain(path: str, refusal: Refusal, request: HttpRequest | None) -> HttpResponse:
    is_passing = isinstance(refusal, Unavailable)
    headers = {"Retry-After": str(random.choice(RETRY_SECONDS))} if is_passing else {}
    if path.startswith("/api/"):
        return JsonResponse(refusal.as_json(), status=refusal.status, headers=headers)
    page = render_to_string("site/error.html", {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=headers)
