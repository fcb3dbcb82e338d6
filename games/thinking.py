"""Hands heavy searches to the Celery worker, so that they never slow a guess."""

import logging

from celery import current_app
from kombu.exceptions import OperationalError
from redis import RedisError

from accounts.fuse import Fuse
from games import rules

logger = logging.getLogger(__name__)

# With Redis stopped or frozen, a request must not wait for it.
IMPATIENT = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}
STALE_SECONDS = 60
LIGHT_CODES = 1296

fuse = Fuse(pause_seconds=2)


def is_light(variant: rules.Variant) -> bool:
    """An Easy search costs about as much as a guess does."""
    return bool(variant.colours**variant.pegs <= LIGHT_CODES)


def hand_over(task: str, *arguments: object) -> bool:
    """Whether the queue took it."""
    if not fuse.lets_through():
        return False
    try:
        with current_app.connection_for_write(transport_options=IMPATIENT) as connection:
            current_app.send_task(
                task, arguments, connection=connection, retry=False, expires=STALE_SECONDS
            )
    except (OperationalError, RedisError, OSError) as error:
        fuse.blow()
        logger.warning("Could not queue %s: %r", task, error)
        return False
    fuse.mend()
    return True
