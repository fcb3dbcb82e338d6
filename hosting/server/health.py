"""/healthz, which reports on this process, Postgres, its disk, Redis and the jobs."""

import math
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.signals import got_request_exception
from django.db import Error as DatabaseError
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from psycopg.errors import DiskFull
from psycopg_pool import PoolTimeout
from redis import Redis, RedisError

from common.jobs import LEEWAY, jobs
from hosting.server import concurrency

PATHS = ("/healthz", "/healthz/")
STARTED = time.monotonic()

write_refused_at = -math.inf


def _web_database_and_jobs() -> dict[str, str]:
    web = (
        "exhausted"
        if concurrency.views.is_stuck
        else "busy"
        if concurrency.views.is_overrun
        else "ok"
    )
    try:
        is_late = any(job.is_late for job in jobs())
    except DatabaseError as error:
        if isinstance(error.__cause__, PoolTimeout):
            return {"web": "exhausted", "database": "ok", "jobs": "unknown"}
        return {"web": web, "database": "down", "jobs": "unknown"}
    just_started = time.monotonic() - STARTED < LEEWAY.total_seconds()
    lateness = "starting" if just_started else "late"
    return {"web": web, "database": "ok", "jobs": lateness if is_late else "ok"}


@receiver(got_request_exception)
def note_a_refused_write(**kwargs: Any) -> None:
    """A refused write is the only sign that a Postgres on another machine has a full disk."""
    global write_refused_at
    if (error := sys.exception()) and isinstance(error.__cause__, DiskFull):
        write_refused_at = time.monotonic()


def _disk() -> str:
    has_refused = time.monotonic() - write_refused_at < LEEWAY.total_seconds()
    is_private = not os.environ.get("DATABASE_URL")
    return "full" if has_refused or (is_private and settings.HOME.is_full) else "ok"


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
        if request.path not in PATHS:
            return self.get_response(request)
        parts = _web_database_and_jobs()
        if request.GET.get("only") == "database":
            del parts["jobs"]
        else:
            parts |= {"redis": _redis(), "disk": _disk()}
        is_well = set(parts.values()) <= {"ok", "starting"}
        return JsonResponse(
            {"status": "ok" if is_well else "failing", **parts},
            status=200 if is_well else 503,
            headers={"Cache-Control": "no-store"},
        )
