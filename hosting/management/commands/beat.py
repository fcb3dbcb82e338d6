from typing import Any

from django.core.management.base import BaseCommand

from config.celery import app


class Command(BaseCommand):
    help = "Run Celery beat, which queues the scheduled jobs. One is enough."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        app.start(["--quiet", "beat"])
