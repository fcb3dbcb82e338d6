"""Whether Postgres, Redis and the scheduled jobs are well, for /healthz and the console."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from redis import Redis, RedisError

from config.celery import SCHEDULE
from config.models import JobRun

STARTED = time.monotonic()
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
        is_late = last is None or timezone.now() - last > 2 * every + LEEWAY
        found.append(Job(task.rpartition(".")[2].replace("_", " ").capitalize(), last, is_late))
    return found


def _database_and_jobs() -> dict[str, str]:
    try:
        is_late = any(job.is_late for job in jobs())
    except DatabaseError:
        return {"database": "down", "jobs": "unknown"}
    just_started = time.monotonic() - STARTED < LEEWAY.total_seconds()
    lateness = "starting" if just_started else "late"
    return {"database": "ok", "jobs": lateness if is_late else "ok"}


def _redis() -> str:
    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=1, retry=None) as redis:
            redis.ping()
    except RedisError:
        return "down"
    return "ok"


class HealthMiddleware:
    """Comes first, so that a monitor needs neither the public name nor TLS."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path not in ("/healthz", "/healthz/"):
            return self.get_response(request)
        parts = _database_and_jobs()
        if request.GET.get("only") == "database":
            del parts["jobs"]
        else:
            parts["redis"] = _redis()
        is_well = set(parts.values()) <= {"ok", "starting"}
        return JsonResponse(
            {"status": "ok" if is_well else "failing", **parts},
            status=200 if is_well else 503,
            headers={"Cache-Control": "no-store"},
        )
