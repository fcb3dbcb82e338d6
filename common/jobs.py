"""Scheduling Celery tasks, checking that they run on time, and queueing one from a request."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from celery import current_app, shared_task
from django.utils import timezone
from kombu.exceptions import OperationalError
from redis import RedisError

from common.circuit_breaker import CircuitBreaker
from common.models import JobRun

SCHEDULE: dict[str, timedelta] = {}


def scheduled(**every: int) -> Callable[[Callable[[], None]], Any]:
    """Makes a Celery task that runs this often, as in `@scheduled(minutes=5)`.

    `JobRun` rows are keyed by the task's dotted name, so migrate its row if you rename one.
    """

    def decorate(function: Callable[[], None]) -> Any:
        SCHEDULE[f"{function.__module__}.{function.__name__}"] = timedelta(**every)
        return shared_task(function)

    return decorate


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
        # A run can lie in the future if the clock has been set back.
        is_late = last is None or abs(timezone.now() - last) > 2 * every + LEEWAY
        found.append(Job(task.rpartition(".")[2].replace("_", " ").capitalize(), last, is_late))
    return found


logger = logging.getLogger(__name__)
# With Redis stopped or frozen, a request must not wait for it.
IMPATIENT = {"max_retries": 0, "socket_timeout": 1, "socket_connect_timeout": 1}
STALE_SECONDS = 60
breaker = CircuitBreaker(pause_seconds=2)


def enqueue(task: str, *arguments: object) -> bool:
    """Returns whether the task was queued. It fails fast while Redis is down."""
    if not breaker.allows_call():
        return False
    try:
        with current_app.connection_for_write(transport_options=IMPATIENT) as connection:
            current_app.send_task(
                task, arguments, connection=connection, retry=False, expires=STALE_SECONDS
            )
    except (OperationalError, RedisError, OSError) as error:
        breaker.trip()
        logger.warning("Could not queue %s: %r", task, error)
        return False
    breaker.reset()
    return True
