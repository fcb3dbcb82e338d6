"""Responses that many views share: an error as JSON or as a page, and a redirect back."""

import random

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme

from common.errors import Refusal, Unavailable

# The wait is random, so that clients who were refused together do not return together.
RETRY_SECONDS = range(2, 7)


def error_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return _explain(request.path, refusal, request)


def anonymous_error_response(path: str, refusal: Refusal) -> HttpResponse:
    """Renders an error without touching the session or the database."""
    return _explain(path, refusal, None)


def _explain(path: str, refusal: Refusal, request: HttpRequest | None) -> HttpResponse:
    is_passing = isinstance(refusal, Unavailable)
    headers = {"Retry-After": str(random.choice(RETRY_SECONDS))} if is_passing else {}
    if path.startswith("/api/"):
        return JsonResponse(refusal.as_json(), status=refusal.status, headers=headers)
    page = render_to_string("site/error.html", {"refusal": refusal}, request)
    return HttpResponse(page, status=refusal.status, headers=headers)


def redirect_back(request: HttpRequest, fallback: str) -> HttpResponse:
    """Redirects to the form's `next` field, if that is a page of this site."""
    return redirect(local_url_or(request.POST.get("next", ""), fallback))


def local_url_or(address: str, fallback: str) -> str:
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else fallback
