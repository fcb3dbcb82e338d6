"""Rate limits kept in memory or Redis, for requests too frequent to count in the database."""

import hashlib
import logging
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from redis import Redis, RedisError
from redis.commands.core import Script

from common.circuit_breaker import CircuitBreaker
from common.errors import TooFast

logger = logging.getLogger(__name__)

REMEMBERED = 20_000
PATIENCE_SECONDS = 0.25
# A `TokenBucket` as one atomic Redis script. Its key expires once the bucket would be full.
SPEND = """
    local burst, per_second, clock = tonumber(ARGV[1]), tonumber(ARGV[2]), redis.call('TIME')
    local now = clock[1] + clock[2] / 1e6
    local kept = redis.call('HMGET', KEYS[1], 'tokens', 'at')
    local earned = math.max(0, now - (kept[2] or now)) * per_second
    local tokens = math.min(burst, (kept[1] or burst) + earned)
    if tokens < 1 then return 0 end
    redis.call('HSET', KEYS[1], 'tokens', tokens - 1, 'at', now)
    redis.call('EXPIRE', KEYS[1], math.ceil((burst - tokens + 1) / per_second))
    return 1
"""

breaker = CircuitBreaker(pause_seconds=5)


class TokenBucket:
    def __init__(self, burst: float, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self.tokens = float(burst)
        self.counted_at = time.monotonic()

    def spend(self) -> bool:
        if self.charge(0) < 1:
            return False
        self.tokens -= 1
        return True

    def charge(self, tokens: float) -> float:
        """Takes the tokens even if that leaves a debt, and returns the balance."""
        now = time.monotonic()
        self.tokens = min(self.burst, self.tokens + (now - self.counted_at) * self.per_second)
        self.counted_at = now
        self.tokens -= tokens
        return self.tokens


class Throttle:
    """A token bucket for each player or address, kept in this process's memory."""

    def __init__(self, burst: float, per_second: float) -> None:
        self.burst = burst
        self.per_second = per_second
        self.allowances: OrderedDict[object, TokenBucket] = OrderedDict()
        self.lock = threading.Lock()

    def spend(self, who: object) -> None:
        if settings.RATE_LIMITS and not self._allows(who):
            raise TooFast

    def charge(self, who: object, tokens: float) -> float:
        with self.lock:
            return self._allowance_of(who).charge(tokens)

    def _allows(self, who: object) -> bool:
        with self.lock:
            return self._allowance_of(who).spend()

    def _allowance_of(self, who: object) -> TokenBucket:
        allowance = self.allowances.pop(who, None) or TokenBucket(self.burst, self.per_second)
        self.allowances[who] = allowance
        if len(self.allowances) > REMEMBERED:
            self.allowances.popitem(last=False)
        return allowance


class SharedThrottle(Throttle):
    """Counts in Redis when there are several web processes, and in memory if Redis is down."""

    def __init__(self, name: str, burst: float, per_second: float) -> None:
        super().__init__(burst, per_second)
        self.name = name

    def _allows(self, who: object) -> bool:
        if settings.WEB_PROCESSES > 1 and breaker.allows_call():
            key = hashlib.sha256(f"{settings.SECRET_KEY} {who}".encode()).hexdigest()[:32]
            try:
                allowed = _spend()([f"throttle:{self.name}:{key}"], [self.burst, self.per_second])
            except RedisError as error:
                breaker.trip()
                logger.warning("Could not count a rate limit in Redis: %r", error)
            else:
                breaker.reset()
                return bool(allowed)
        return super()._allows(who)


@cache
def _spend() -> Script:
    patience = dict.fromkeys(["socket_timeout", "socket_connect_timeout"], PATIENCE_SECONDS)
    return Redis.from_url(settings.REDIS_URL, retry=None, **patience).register_script(SPEND)


# These are seconds of CPU. Each process counts alone, since it is the one that would be slowed.
CPU = Throttle(burst=5, per_second=0.05)
MOST_AT_ONCE = 3

_running: Counter[object] = Counter()
_lock = threading.Lock()


@contextmanager
def cpu_budget(who: object, at_once: int = MOST_AT_ONCE) -> Iterator[None]:
    """Charges a player for the CPU time of costly work, so they cannot slow down others.

    Raises `TooFast` if they have too much of it running, or have used up their share of a core.
    """
    if who is None or not settings.RATE_LIMITS:
        yield
        return
    with _lock:
        if _running[who] >= at_once or CPU.charge(who, 0) < 1:
            raise TooFast
        _running[who] += 1
    start = time.thread_time()
    try:
        yield
    finally:
        with _lock:
            CPU.charge(who, time.thread_time() - start)
            _running[who] -= 1
            if not _running[who]:
                del _running[who]
