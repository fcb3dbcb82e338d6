import os
import warnings
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management.base import BaseCommand, CommandParser

from config.celery import app


class Command(BaseCommand):
    help = "Run a Celery worker."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", default=2, type=int, help="jobs at one time")

    def handle(self, *args: Any, concurrency: int, **options: Any) -> None:
        # Its advice for root names an option that this command does not have.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        os.nice(5)  # On a shared machine, a search gives way to a guess.
        chatter = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.start(["--quiet", "worker", f"--concurrency={concurrency}", *chatter])
