"""Lets a web process mail the host when the jobs stop, since no job can then do it."""

import threading
import time
from contextlib import suppress
from typing import Any

from django.db import Error, connection

from common.jobs import jobs
from moderation import alerts

EVERY_SECONDS = 300


class JobWatch:
    """A receiver of `request_finished`. Health checks keep that coming on a quiet site."""

    def __init__(self) -> None:
        self.due = time.monotonic() + EVERY_SECONDS

    def __call__(self, **kwargs: Any) -> None:
        if time.monotonic() >= self.due:
            self.due = time.monotonic() + EVERY_SECONDS
            # A slow mail server must not hold up a response.
            threading.Thread(target=look, daemon=True).start()


def look() -> None:
    try:
        with suppress(Error):  # Requests already log that the database is down.
            if any(job.is_late for job in jobs()):
                alerts.tell_of_faults()
    finally:
        connection.close()
