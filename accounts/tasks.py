from celery import shared_task

from accounts import players


@shared_task
def purge_idle_guests() -> None:
    players.purge_idle_guests()
