from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from common.jobs import scheduled
from common.models import Receipt, Usage, secret_keys
from games import days
from hosting.backups.automatic import back_up_nightly, remove_outdated

QUIETEST_HOUR = timedelta(hours=3)


@scheduled(minutes=30)
def back_up_the_database() -> None:
    """It runs often, so that a machine that sleeps at night makes its backup by day."""
    if settings.BACKUPS.is_on:
        due_at = days.end_of(days.today() - days.DAY) + QUIETEST_HOUR
        if due_at > timezone.now():
            due_at -= days.DAY
        back_up_nightly(settings.BACKUPS, secret_keys(), due_at)
    else:
        remove_outdated(settings.BACKUPS)


@scheduled(minutes=5)
def forget_expired_counts() -> None:
    for model in Usage, Receipt:
        model.objects.filter(expires_at__lt=timezone.now()).delete()
