from celery import shared_task

from leaderboards import computing


@shared_task
def refresh_changed_leaderboards() -> None:
    computing.apply_changes()


@shared_task
def rebuild_leaderboards() -> None:
    computing.rebuild_all()
