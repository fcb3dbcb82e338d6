"""The best next guess for some rows. It is given no board, and so no secret."""

import threading
import time
from collections.abc import Sequence

from django.core.cache import cache

from common.jobs import enqueue
from common.models import digest
from games.engine import rules
from games.engine.solver.perfect_play import next_guess
from games.engine.solver.position import Position, Row
from games.review import search_limits

KEPT_SECONDS = 24 * 60 * 60
PATIENCE_SECONDS = 3
LOOK_EVERY_SECONDS = 0.04

# A request that waits for the worker occupies a thread, so only a few may wait at once.
waiting_places = threading.BoundedSemaphore(3)


def hint_for(variant: rules.Variant, rows: Sequence[Row]) -> str | None:
    """Returns None if the worker has not answered in time."""
    if search_limits.is_light(variant):
        return next_guess(Position.on(variant, rows))
    key = _key(variant, rows)
    hint: str | None = cache.get(key)
    if hint or not enqueue(
        "games.tasks.find_hint", variant.pegs, rows, variant.colours, variant.repeats
    ):
        return hint
    return _wait_for(key)


def find_and_keep(variant: rules.Variant, rows: Sequence[Row]) -> None:
    if (key := _key(variant, rows)) not in cache:
        cache.set(key, next_guess(Position.on(variant, rows)), KEPT_SECONDS)


def _wait_for(key: str) -> str | None:
    if not waiting_places.acquire(blocking=False):
        return None
    try:
        for _ in range(int(PATIENCE_SECONDS / LOOK_EVERY_SECONDS)):
            time.sleep(LOOK_EVERY_SECONDS)
            if hint := cache.get(key):
                return str(hint)
    finally:
        waiting_places.release()
    return None


def _key(variant: rules.Variant, rows: Sequence[Row]) -> str:
    return f"hint:{digest(variant.pegs, variant.colours, variant.repeats, list(rows))}"
