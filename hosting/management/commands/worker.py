import gc
import multiprocessing
import os
import signal
import socket
import sys
import time
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management.base import BaseCommand, CommandParser

from config.celery import PLAYERS_QUEUE, SCHEDULE_QUEUE, app

NO_CHATTER = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}


class Command(BaseCommand):
    help = "Run the Celery workers: one for hints and reviews, and one for the scheduled jobs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", default=2, type=int, help="jobs at one time in each")

    def handle(self, *args: Any, concurrency: int, **options: Any) -> None:
        # Celery's warning about root names an option that this command does not have.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        os.nice(5)  # On a shared machine, the web processes get the CPU first.
        # Loading and freezing everything before the fork lets the workers share that memory.
        app.loader.import_default_modules()
        gc.freeze()
        workers = [
            multiprocessing.get_context("fork").Process(target=_work, args=(queue, concurrency))
            for queue in (PLAYERS_QUEUE, SCHEDULE_QUEUE)
        ]
        for worker in workers:
            worker.start()

        def stop(*signal_and_frame: object) -> None:
            for worker in workers:
                worker.terminate()

        for stop_signal in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
            signal.signal(stop_signal, stop)
        # If one worker ends, so does the command, and its supervisor starts both again.
        while all(worker.is_alive() for worker in workers):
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
