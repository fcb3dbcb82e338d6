"""Keeps one player's dear requests from slowing down everybody else's guesses."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from common.refusals import TooFast
from common.throttles import Throttle

# In seconds of CPU. Each process counts for itself, since it is the one that would be slowed.
CPU = Throttle(burst=5, per_second=0.05)
AT_ONCE = 3

_running: Counter[object] = Counter()
_lock = threading.Lock()


@contextmanager
def dear_work(who: object, at_once: int = AT_ONCE) -> Iterator[None]:
    """Around what may cost many times a guess. What comes from a cache is charged next to nothing.

    Raises `TooFast` if the player has much of it running, or has used up their share of a core.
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
