"""Bounds how many requests a process works on at once, and how long the others wait."""

import asyncio
import math
import time

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from common.refusals import Unavailable

WAIT_SECONDS = 10.0
# A script gives up soon and tries again. A person who sent a form waits, and a class's worth of
# passwords takes a while to check.
FORM_WAITS = 4
STUCK_SECONDS = 30.0


class Busy(Unavailable):
    message = _("The site is very busy. Your saved rounds are safe. Try again shortly.")


class Lane:
    def __init__(self, width: int) -> None:
        self.places = asyncio.Semaphore(width)
        self.entered_at = self.refused_at = -math.inf

    async def enter(self, waits: int) -> None:
        try:
            async with asyncio.timeout(waits * WAIT_SECONDS):
                await self.places.acquire()
        except TimeoutError:
            self.refused_at = time.monotonic()
            raise Busy from None
        self.entered_at = time.monotonic()

    def leave(self) -> None:
        self.places.release()

    @property
    def is_stuck(self) -> bool:
        return self.places.locked() and time.monotonic() - self.entered_at > STUCK_SECONDS

    @property
    def is_overrun(self) -> bool:
        return time.monotonic() - self.refused_at < WAIT_SECONDS


class Turn:
    """One request's place, in at most one lane at a time."""

    lane: Lane | None = None

    async def take(self, lane: Lane, *, is_form: bool = False) -> None:
        await lane.enter(FORM_WAITS if is_form else 1)
        self.lane = lane

    def end(self) -> None:
        if self.lane:
            self.lane.leave()
        self.lane = None


# Django gives every request a thread. More threads than connections would only queue.
views = Lane(settings.CONCURRENT_REQUESTS)
# A streamed answer lasts as long as its reader likes, so it must not keep a view waiting.
streams = Lane(4)
# /healthz has to answer when nothing else can.
health_checks = Lane(2)
