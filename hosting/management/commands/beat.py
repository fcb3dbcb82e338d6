import os
from typing import Any

from django.core.management.base import BaseCommand

from config.celery import app


class Command(BaseCommand):
    help = "Run Celery beat, which queues the scheduled jobs. One is enough."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        # Celery would load every view for Django's checks, which `prepare` has already run.
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        app.Beat(quiet=True).run()
