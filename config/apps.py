from importlib import import_module

from django.apps import AppConfig, apps
from django.contrib import admin
from django.contrib.admin import apps as admin_apps


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Shared tasks bind to whichever Celery app exists when they are first sent.
        import_module("common.tasks")
        import_module("config.tasks")
        import_module("config.receivers")
        import_module("config.host_checks")
        import_module("config.celery")


class GuardedAdminConfig(admin_apps.AdminConfig):
    default = False
    default_site = "config.admin_site.GuardedSite"

    def ready(self) -> None:
        super().ready()
        # Their pages would show secrets, and let staff plant a way into another's account.
        for label in "mfa", "socialaccount", "usersessions":
            admin.site.unregister(apps.get_app_config(label).get_models())
