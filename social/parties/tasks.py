from common.jobs import scheduled
from social.parties import nights


@scheduled("social.tasks.forget_unheld_nights", hours=6)
def forget_unheld_nights() -> None:
    nights.forget_unheld()
