from common.jobs import scheduled
from games.daily import service as daily


@scheduled("games.tasks.roll_daily_codes", minutes=30)
def roll_daily_codes() -> None:
    daily.roll_codes()


@scheduled("games.tasks.settle_overdue_dailies", minutes=5)
def settle_overdue_dailies() -> None:
    daily.settle_overdue()
