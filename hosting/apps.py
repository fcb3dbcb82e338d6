from importlib import import_module

from django.apps import AppConfig


class HostingConfig(AppConfig):
    name = "hosting"
    label = "config"  # Its released migration, table and permissions are stored under this label.

    def ready(self) -> None:
        import_module("hosting.receivers")
        import_module("hosting.status_checks")
        import_module("config.celery")  # Every process needs the schedule and the Celery app.
