from celery import shared_task

from accounts import membership, moderation


@shared_task
def purge_idle_guests() -> None:
    membership.purge_idle_guests()


@shared_task
def end_expired_suspensions() -> None:
    moderation.end_expired_suspensions()
