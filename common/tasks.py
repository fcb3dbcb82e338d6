from django.utils import timezone

from common.jobs import scheduled
from common.models import Receipt, Usage


@scheduled("common.tasks.forget_expired_counts", minutes=5)
def forget_expired_counts() -> None:
    for model in Usage, Receipt:
        model.objects.filter(expires_at__lt=timezone.now()).delete()
