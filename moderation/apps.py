from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"
    default = True

    def ready(self) -> None:
        receivers = import_module("moderation.receivers")
        post_migrate.connect(receivers.create_moderators_group, sender=self)


class AdminConfig(admin_apps.SimpleAdminConfig):
    """Django's admin with only our own pages.

    It does not discover other apps' pages. Those of auth and allauth would show e-mail addresses
    and secrets, and would let staff change rights or add a way into an account without a log.
    """

    default = False
    default_site = "moderation.site.ModerationSite"

    def ready(self) -> None:
        super().ready()
        import_module("moderation.admin")
