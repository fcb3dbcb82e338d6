from celery import shared_task

from social import flags, upkeep


@shared_task
def settle_overdue_races() -> None:
    upkeep.settle_overdue_races()


@shared_task
def clear_dead_rooms() -> None:
    upkeep.clear_dead_rooms()


@shared_task
def flag_implausible_play() -> None:
    flags.flag_implausible_play()
