import gc
import multiprocessing
import os
import signal
import socket
import sys
import time
import warnings
from threading import Thread
from typing import Any

from celery.beat import Service
from celery.exceptions import SecurityWarning
from django.core.management.base import BaseCommand, CommandParser

from config.celery import PLAYERS_QUEUE, SCHEDULE_QUEUE, app

NO_CHATTER = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
# A search keeps a core busy, so a small machine gains nothing from two at once. The second process
# for jobs keeps the leaderboards and notifications going during a backup.
CONCURRENCY = {PLAYERS_QUEUE: 1 if (os.cpu_count() or 1) <= 2 else 2, SCHEDULE_QUEUE: 2}


class Command(BaseCommand):
    help = "Run the Celery workers: one for hints and reviews, and one for the scheduled jobs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=int, help="jobs at one time in each")
        parser.add_argument("--beat", action="store_true", help="do the work of `beat` too")

    def handle(self, *args: Any, concurrency: int | None, beat: bool, **options: Any) -> None:
        # Celery's warning about root names an option that this command does not have.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        os.nice(5)  # On a shared machine, the web processes get the CPU first.
        # Loading and freezing everything before the fork lets the workers share that memory.
        app.loader.import_default_modules()
        gc.freeze()
        fork = multiprocessing.get_context("fork").Process
        workers = [
            fork(target=_work, args=(queue, concurrency or default))
            for queue, default in CONCURRENCY.items()
        ]
        for worker in workers:
            worker.start()
        # This process only watches the workers, and forks no more, so a thread is safe in it.
        scheduler = Service(app, scheduler_cls=app.conf.beat_scheduler)
        threads = [Thread(target=scheduler.start, daemon=True)] if beat else []
        for thread in threads:
            thread.start()

        def stop(*signal_and_frame: object) -> None:
            scheduler.stop()
            for worker in workers:
                worker.terminate()

        for stop_signal in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
            signal.signal(stop_signal, stop)
        # If one part ends, so does the command, and its supervisor starts them all again.
        while all(each.is_alive() for each in workers) and all(map(Thread.is_alive, threads)):
            time.sleep(0.2)
        stop()
        for worker in workers:
            worker.join()
        sys.exit(any(worker.exitcode for worker in workers))


def _work(queue: str, concurrency: int) -> None:
    name = f"{queue}@{socket.gethostname()}"
    worker = app.Worker(
        queues=[queue], hostname=name, concurrency=concurrency, quiet=True, **NO_CHATTER
    )
    worker.start()
    sys.exit(worker.exitcode)
