import time
from contextlib import suppress

from django.conf import settings
from redis import Redis
from redis.exceptions import LockError

from common.jobs import scheduled
from notifications import emails, outbox, pushes, subscribers

LOCK = "sending-notifications"
TURN_SECONDS, LOCK_SECONDS = 5, 45


@scheduled(seconds=30)
def send_notifications() -> None:
    """It runs in one process at a time, and in short turns, so other jobs never wait long.

    Nothing is sent twice if the lock is lost, because browsers and mailboxes are claimed too.
    """
    with Redis.from_url(settings.REDIS_URL) as redis:
        lock = redis.lock(LOCK, timeout=LOCK_SECONDS)
        if not lock.acquire(blocking=False):
            return
        try:
            had_work = _take_a_turn()
        finally:
            with suppress(LockError):
                lock.release()
    if had_work:  # More may be due, or have come while the lock was held.
        outbox.wake_the_worker()


def _take_a_turn() -> bool:
    outbox.add_reminders()
    ends_at, had_work = time.monotonic() + TURN_SECONDS, False
    while time.monotonic() < ends_at and any([pushes.send_some(), emails.send_one()]):
        had_work = True
    return had_work


@scheduled(hours=6)
def purge_ended_notifications() -> None:
    outbox.purge_expired()
    subscribers.forget_every_ended()
