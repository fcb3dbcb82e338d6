import signal
from datetime import UTC

import psutil
import pytest
from celery import current_app
from django.core.cache import cache
from redis import Redis
from time_machine import escape_hatch

from common import jobs
from common.jobs import SCHEDULE
from common.models import JobRun
from games import rules
from games.analysis import hints
from games.rules import Clue
from tests.config.serving.test_stalls import WAITING, backends, holding
from tests.helpers import Command, wait_for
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
    cache.clear()
    Redis.from_url(settings.REDIS_URL).delete("celery", "scheduled")
    monkeypatch.setattr(jobs.fuse, "retry_at", None)
    rows = [("11223", Clue(1, 1))]
    with Command(clock_file, "worker", "--concurrency=1") as worker:
        with holding("LOCK TABLE social_room"):
            current_app.send_task("social.tasks.settle_overdue_races")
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
