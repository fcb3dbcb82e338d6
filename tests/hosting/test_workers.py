import signal
from datetime import UTC, timedelta

import psutil
import pytest
from celery import current_app
from django.db import connection
from django.utils.module_loading import import_string
from redis import Redis
from time_machine import escape_hatch

from common import jobs
from common.jobs import SCHEDULE
from common.models import JobRun
from common.rate_limits import RateLimit
from games.engine import rules
from games.engine.rules import Clue
from games.review import hints
from tests.helpers import Command, ist, wait_for
from tests.hosting.server.test_stalls import WAITING, backends, holding
from tests.system.site import all_gone


def test_every_job_has_a_time_limit():
    current_app.loader.import_default_modules()
    tasks = [task for name, task in current_app.tasks.items() if not name.startswith("celery.")]
    assert {task.name for task in tasks} > SCHEDULE.keys()
    for task in tasks:
        soft = task.soft_time_limit or current_app.conf.task_soft_time_limit
        assert soft < (task.time_limit or current_app.conf.task_time_limit)


@pytest.mark.system
def test_a_stuck_job_delays_no_hint_and_ends_at_its_limit(
    transactional_db, clock_file, settings, monkeypatch, set_clock
):
    set_clock(escape_hatch.datetime.datetime.now(UTC))  # The worker dates its cache entries so.
    Redis.from_url(settings.REDIS_URL).delete("celery", "scheduled")
    monkeypatch.setattr(jobs.breaker, "retry_at", None)
    rows = [("11223", Clue(1, 1))]
    with Command(clock_file, "worker", "--concurrency=1") as worker:
        with holding("LOCK TABLE social_room"):
            current_app.send_task("social.tasks.settle_overdue_rooms")
            wait_for(lambda: backends(WAITING) == 1, 60)
            wait_for(lambda: hints.hint_for(rules.MEDIUM.variant, rows))

        with holding("LOCK TABLE social_room"):
            current_app.send_task("social.tasks.clear_dead_rooms", soft_time_limit=1)
            current_app.send_task("games.tasks.roll_daily_codes")
            wait_for(JobRun.objects.filter(task="games.tasks.roll_daily_codes").exists)

        family = psutil.Process(worker.process.pid).children(recursive=True)
        worker.process.send_signal(signal.SIGTERM)
        assert worker.process.wait(timeout=30) == 0
        wait_for(lambda: all_gone(process.pid for process in family))


@pytest.mark.system
def test_children_spawned_as_on_macos_outlive_a_lost_connection(
    transactional_db, clock_file, settings, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(
        "from billiard import context\n"
        "context._default_context._default_context = context.SpawnContext()"
    )
    Redis.from_url(settings.REDIS_URL).delete("celery", "scheduled")
    spawning = {"PYTHONPATH": str(tmp_path), "PGAPPNAME": "spawned"}
    with Command(clock_file, "worker", "--concurrency=1", **spawning):
        for task in "games.tasks.roll_daily_codes", "hosting.tasks.forget_expired_counts":
            current_app.send_task(task)
            wait_for(JobRun.objects.filter(task=task).exists, 60)
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                    " WHERE datname = current_database() AND application_name = 'spawned'"
                )


def test_jobs_go_on_when_the_clock_is_set_back(settings, set_clock, monkeypatch):
    beat, sent = import_string(settings.CELERY_BEAT_SCHEDULER.replace(":", "."))(current_app), set()
    monkeypatch.setattr(beat, "apply_entry", lambda entry, producer: sent.add(entry.task))
    beat.producer = None
    for moment in ist(12, 12), ist(11, 12), ist(11, 19):
        set_clock(moment)
        while not beat.tick():
            pass
    assert sent >= SCHEDULE.keys()


def test_a_run_or_a_try_dated_tomorrow_counts_for_nothing(db, set_clock):
    JobRun.objects.bulk_create(JobRun(task=task, finished_at=ist(12, 12)) for task in SCHEDULE)
    limit = RateLimit("once", 1, timedelta(minutes=5))
    limit.spend("somebody")
    set_clock(ist(11, 12))
    assert all(job.is_late for job in jobs.jobs())
    limit.spend("somebody")
