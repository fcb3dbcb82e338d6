"""A form that is sent twice acts once, and gets its first response again."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone

from common import browsers
from common.models import Receipt, digest

# The same request within this time is taken to be a repeat.
REPEAT_WITHIN = timedelta(minutes=2)
PATIENCE_SECONDS = 10
LOOK_EVERY_SECONDS = 0.05


class IdempotencyMiddleware:
    """It must come before any middleware that sets cookies."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not (_is_drawn_form(request) and (browser := browsers.key_of(request))):
            return self.get_response(request)
        form = digest(request.get_full_path(), sorted(request.POST.lists()))
        if first := _claim_or_await(browser, form):
            return _answer_from(first)
        response = self.get_response(request)
        receipt = Receipt.objects.filter(browser=browser, form=form)
        # An accepted form redirects. A rejected one may be sent again, so it leaves no receipt.
        if isinstance(response, HttpResponseRedirect):
            cookies = [cookie.OutputString() for cookie in response.cookies.values()]
            receipt.update(location=response.url, cookies=cookies)
        else:
            receipt.delete()
        return response


def _is_drawn_form(request: HttpRequest) -> bool:
    """Django masks the CSRF token anew for each page, so equal fields mean the very same form."""
    return (
        request.content_type == "application/x-www-form-urlencoded"
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def _claim_or_await(browser: str, form: str) -> Receipt | None:
    """Returns the receipt of an earlier request, or None if this one should do the work."""
    for _ in range(int(PATIENCE_SECONDS / LOOK_EVERY_SECONDS)):
        with transaction.atomic():
            receipt, _created = Receipt.objects.select_for_update().get_or_create(browser=browser)
            if receipt.form != form or receipt.expires_at <= timezone.now():
                Receipt(browser, form, expires_at=timezone.now() + REPEAT_WITHIN).save()
                return None
        if receipt.location:
            return receipt
        time.sleep(LOOK_EVERY_SECONDS)
    return None


def _answer_from(receipt: Receipt) -> HttpResponse:
    response = HttpResponseRedirect(receipt.location, headers={"Cache-Control": "no-store"})
    for cookie in receipt.cookies:
        response.cookies.load(cookie)
    return response
