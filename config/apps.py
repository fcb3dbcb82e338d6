from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks bind to whichever Celery app exists when they are first sent.
        import_module("common.tasks")
        import_module("config.tasks")
        import_module("config.receivers")
        import_module("config.celery")
