"""Bounds how many requests a process works on at once, how many others wait, and for how long."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts import languages
from common.errors import Unavailable
from common.responses import anonymous_error_response

logger = logging.getLogger(__name__)

WAIT_SECONDS = 10.0
# This is about a second's work. Any more requests are better off retrying.
MOST_WAITING = 250
# A script soon gives up and retries, but a person waits for a form. So forms may queue this many
# times longer, which is enough to check a whole class's passwords.
FORM_WAITS = 4
STUCK_SECONDS = 30.0


class Busy(Unavailable):
    message = _("The site is very busy. Your saved rounds are safe. Try again shortly.")


class RequestQueue:
    def __init__(self, width: int) -> None:
        self.width = width
        self.places = asyncio.Semaphore(width)
        self.waiting = 0
        self.entered_at = self.refused_at = -math.inf

    @asynccontextmanager
    async def turn(self, *, is_form: bool = False) -> AsyncIterator[None]:
        await self._enter(patience=FORM_WAITS if is_form else 1)
        try:
            yield
        finally:
            self.places.release()

    async def _enter(self, patience: int) -> None:
        if self.waiting >= patience * MOST_WAITING:
            raise self._refusal()
        self.waiting += 1
        try:
            async with asyncio.timeout(patience * WAIT_SECONDS if self.places.locked() else None):
                await self.places.acquire()
        except TimeoutError:
            raise self._refusal() from None
        finally:
            self.waiting -= 1
        self.entered_at = time.monotonic()

    def _refusal(self) -> Busy:
        # It is logged once, since a line for each request would flood the log.
        if not self.is_overrun:
            logger.warning("Turning requests away: too many are waiting for their turn.")
        self.refused_at = time.monotonic()
        return Busy()

    @property
    def is_stuck(self) -> bool:
        return self.places.locked() and time.monotonic() - self.entered_at > STUCK_SECONDS

    @property
    def is_overrun(self) -> bool:
        return time.monotonic() - self.refused_at < WAIT_SECONDS


def refusal_for(scope: Any) -> HttpResponse:
    """Builds the 503 in the browser's language, without using a thread or the database."""
    headers = [each for each in scope["headers"] if each[0] in (b"cookie", b"accept-language")]
    request = ASGIRequest(scope | {"headers": headers}, BytesIO())
    with translation.override(languages.of_browser(request)):
        response = anonymous_error_response(request.path, Busy())
    if request.method == "GET":
        # The browser then reloads the page by itself.
        response["Refresh"] = response["Retry-After"]
    return response


# More threads than database connections would only wait for one.
views = RequestQueue(settings.CONCURRENT_REQUESTS)
# A streamed answer lasts as long as its reader likes, so it must not keep a view waiting.
streams = RequestQueue(min(4, settings.SOCKET_THREADS))
# A slow provider must not occupy every thread, so its sign-ins may use only a few.
sign_ins = RequestQueue(max(1, views.width // 3))
PROVIDER_PATHS = {"/accounts/provider/", "/accounts/provider/callback/"}
# /healthz has to answer when nothing else can.
health_checks = RequestQueue(2)


@asynccontextmanager
async def turn_for(scope: Any) -> AsyncIterator[None]:
    if scope["path"] in PROVIDER_PATHS:
        # The provider's callback is a GET, but a person waits for it as for a form.
        async with sign_ins.turn(is_form=True), views.turn(is_form=True):
            yield
    else:
        is_form = scope["method"] == "POST" and not scope["path"].startswith("/api/")
        async with views.turn(is_form=is_form):
            yield
