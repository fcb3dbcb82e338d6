"""Work for Celery: the schedule, how it is keeping up, and handing over a job from a request."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from celery import current_app, shared_task
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis import RedisError

from common.fuse import Fuse
from common.models import JobRun

SCHEDULE: dict[str, timedelta] = {}


def scheduled(name: str, **every: int) -> Callable[[Callable[[], None]], Any]:
    """The name is kept in queues and in `JobRun`, so it stays when its function moves."""
    SCHEDULE[name] = timedelta(**every)
    return shared_task(name=name)


LEEWAY = timedelta(minutes=1)


@dataclass
class Job:
    name: str
    finished_at: datetime | None
    is_late: bool


def jobs() -> list[Job]:
    last_runs = dict(JobRun.objects.values_list("task", "finished_at"))
    found = []
    for task, every in SCHEDULE.items():
        last = last_runs.get(task)
        # A run in the future is from before the clock was set back.
        is_late = last is None or abs(timezone.now() - last) > 2 * every + LEEWAY
        found.append(Job(task.rpartition(".")[2].replace("_", " ").capitalize(), last, is_late))
    return found


logger = logging.getLogger(__name__)
# With Redis stopped or frozen, a request must not wait for it.
IMPATIENT = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}
STALE_SECONDS = 60
fuse = Fuse(pause_seconds=2)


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
