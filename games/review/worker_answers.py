"""Having the worker make a slow search while a request waits. Its answers are cached."""

import threading
import time
from collections.abc import Callable
from typing import Any

from django.core.cache import cache

from common.jobs import enqueue

KEPT_SECONDS = 24 * 60 * 60
PATIENCE_SECONDS = 3
LOOK_EVERY_SECONDS = 0.04

# A request that waits for the worker occupies a thread, so only a few may wait at once.
waiting_places = threading.BoundedSemaphore(3)


def ask(key: str, task: str, *arguments: object) -> Any:
    """Returns what the task keeps under the key, or None if it has not answered in time."""
    answer = cache.get(key)
    if answer or not enqueue(task, *arguments):
        return answer
    return _wait_for(key)


def keep(key: str, search: Callable[[], object]) -> None:
    if key not in cache:
        cache.set(key, search(), KEPT_SECONDS)


def _wait_for(key: str) -> Any:
    if not waiting_places.acquire(blocking=False):
        return None
    try:
        for _ in range(int(PATIENCE_SECONDS / LOOK_EVERY_SECONDS)):
            time.sleep(LOOK_EVERY_SECONDS)
            if answer := cache.get(key):
                return answer
    finally:
        waiting_places.release()
    return None
