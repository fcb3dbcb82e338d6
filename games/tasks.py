from celery import shared_task

from games import daily


@shared_task
def roll_daily_codes() -> None:
    daily.roll_codes()


@shared_task
def settle_overdue_dailies() -> None:
    daily.settle_overdue()
