"""The Celery app: its queues, time limits and schedule."""

import time
from importlib import import_module
from typing import Any

from celery import Celery, beat, signals
from django.db import connections
from django.utils import timezone
from kombu import Queue

from common.jobs import SCHEDULE
from common.models import JobRun

# Each queue has its own processes, so a slow job never keeps a player waiting for a hint.
PLAYERS_QUEUE, SCHEDULE_QUEUE = "celery", "scheduled"
PLAYERS_SECONDS, SCHEDULE_SECONDS = 60, 15 * 60
# A job that is out of time gets an exception. If it goes on this much longer, it is killed.
GRACE_SECONDS = 10

# Importing these fills the schedule.
PACKAGES = "accounts", "games", "leaderboards", "notifications", "social", "moderation", "hosting"
for package in PACKAGES:
    import_module(f"{package}.tasks")

app = Celery("codebreaker")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.task_queues = [Queue(PLAYERS_QUEUE), Queue(SCHEDULE_QUEUE, routing_key=SCHEDULE_QUEUE)]
app.conf.task_routes = {task: {"queue": SCHEDULE_QUEUE} for task in SCHEDULE}
app.conf.task_soft_time_limit = PLAYERS_SECONDS
app.conf.task_time_limit = PLAYERS_SECONDS + GRACE_SECONDS
app.conf.task_annotations = {
    task: {"soft_time_limit": SCHEDULE_SECONDS, "time_limit": SCHEDULE_SECONDS + GRACE_SECONDS}
    for task in SCHEDULE
}
app.conf.worker_prefetch_multiplier = 1
app.conf.worker_proc_alive_timeout = 60  # On macOS each child has to load the whole site.
app.conf.beat_schedule = {
    task: {"task": task, "schedule": every, "options": {"expires": every.total_seconds()}}
    for task, every in SCHEDULE.items()
}


class Scheduler(beat.Scheduler):
    """Celery's own scheduler would stop until a clock that was set back had caught up."""

    ticked_at = 0.0

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if time.time() < self.ticked_at:
            for entry in self.schedule.values():
                entry.last_run_at = entry.default_now() - max(SCHEDULE.values())
            self.populate_heap()
        self.ticked_at = time.time()
        return super().tick(*args, **kwargs)


@signals.task_postrun.connect
def close_connections(task: Any, **kwargs: Any) -> None:
    """Celery does this only in forked children, so on macOS it would keep a dead connection."""
    if not task.request.is_eager:
        connections.close_all()


@signals.beat_init.connect
def run_every_job_at_start(**kwargs: Any) -> None:
    """Beat keeps no state, so a site that restarts often would never reach its slower jobs."""
    for entry in app.conf.beat_schedule.values():
        app.send_task(entry["task"], **entry["options"])


@signals.task_success.connect
def record_run(sender: Any, **kwargs: Any) -> None:
    if sender.name in SCHEDULE:
        JobRun.objects.update_or_create(task=sender.name, defaults={"finished_at": timezone.now()})


@signals.setup_logging.connect
def keep_django_logging(**kwargs: Any) -> None:
    """Having a receiver stops Celery from replacing the handlers that hide secrets."""
