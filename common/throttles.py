"""Limits on what comes too often to count in the database. Each process counts for itself."""

import threading
import time
from collections import OrderedDict

from django.conf import settings

from common.refusals import TooFast

REMEMBERED = 20_000


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self.tokens = float(burst)
        self.counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self.tokens = min(self.burst, self.tokens + (now - self.counted_at) * self.per_second)
        self.counted_at = now
        if self.tokens < 1:
            return False
        self.tokens -= 1
        return True


class Throttle:
    """An allowance for each player or address."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self.allowances: OrderedDict[object, Allowance] = OrderedDict()
        self.lock = threading.Lock()

    def spend(self, who: object) -> None:
        if not settings.RATE_LIMITS:
            return
        with self.lock:
            allowance = self.allowances.pop(who, None) or Allowance(self.burst, self.per_second)
            self.allowances[who] = allowance
            if len(self.allowances) > REMEMBERED:
                self.allowances.popitem(last=False)
            if not allowance.spend():
                raise TooFast
