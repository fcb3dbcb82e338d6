from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks bind to whichever Celery app exists when they are first sent.
        import_module("common.tasks")
        import_module("config.celery")
        console = import_module("config.console")
        console.set_up_site()
        post_migrate.connect(console.create_moderators_group, sender=self)
