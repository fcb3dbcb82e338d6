from celery import shared_task
from django.utils import timezone

from common.models import Receipt, Usage


@shared_task
def forget_expired_counts() -> None:
    for model in Usage, Receipt:
        model.objects.filter(expires_at__lt=timezone.now()).delete()
