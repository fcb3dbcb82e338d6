from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models.signals import post_migrate, pre_migrate
from django.dispatch import receiver

from accounts import key_rotation
from common.models import secret_keys
from hosting.backups.automatic import back_up_before_migrating
from hosting.errors import LaterRelease, StartError


# The signal is sent for each app, and once is enough.
@receiver(pre_migrate, sender=apps.get_app_config("common"))
def check_and_back_up_first(plan: list[Any], **kwargs: Any) -> None:
    loader = MigrationLoader(connection)
    if unknown := set(loader.applied_migrations) - set(loader.disk_migrations):
        raise LaterRelease("The database", unknown)
    is_the_sites = connection.settings_dict["NAME"] == settings.DATABASE_NAME
    if (
        plan
        and settings.BACKUPS.is_on
        and is_the_sites
        and (done := len(loader.applied_migrations))
    ):
        try:
            back_up_before_migrating(settings.BACKUPS, secret_keys(), done)
        except StartError as error:
            raise StartError(
                f"{error} Nothing was migrated. Put that right, or set CODEBREAKER_BACKUPS=off."
            ) from error


@receiver(post_migrate, sender=apps.get_app_config("common"))
def finish_changing_the_secret_key(**kwargs: Any) -> None:
    if not settings.SECRET_KEY_FALLBACKS:
        return
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        key_rotation.move_to_the_current_key()
        settings.HOME.keep_restored_keys([])
