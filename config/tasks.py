from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from common.jobs import scheduled
from common.models import secret_keys
from config.local.backup_routine import back_up_nightly, remove_outdated
from games import days

QUIETEST_HOUR = timedelta(hours=3)


@scheduled("config.tasks.back_up_the_database", minutes=30)
def back_up_the_database() -> None:
    """It looks often, so that a machine that sleeps at night catches up by day."""
    if settings.BACKUPS.is_on:
        due_at = days.end_of(days.today() - days.DAY) + QUIETEST_HOUR
        if due_at > timezone.now():
            due_at -= days.DAY
        back_up_nightly(settings.BACKUPS, secret_keys(), due_at)
    else:
        remove_outdated(settings.BACKUPS)
