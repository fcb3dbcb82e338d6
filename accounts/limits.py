"""Rate limits, counted in the database so that they hold across processes and without Redis."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from accounts.refusals import TooFast


@dataclass(frozen=True)
class Limit:
    name: str
    times: int
    within: timedelta
    message: str

    def spend(self, who: object) -> None:
        """The count is exact when the caller holds a lock on `who`."""
        if not settings.RATE_LIMITS:
            return
        key, now = f"limit:{self.name}:{who}", timezone.now()
        recent = [moment for moment in cache.get(key, []) if now - moment < self.within]
        if len(recent) >= self.times:
            raise TooFast(self.message)
        cache.set(key, [*recent, now], self.within.total_seconds())
