from common.jobs import scheduled
from social import flags, upkeep


@scheduled("social.tasks.settle_overdue_races", seconds=30)
def settle_overdue_races() -> None:
    upkeep.settle_overdue_races()


@scheduled("social.tasks.clear_dead_rooms", minutes=30)
def clear_dead_rooms() -> None:
    upkeep.clear_dead_rooms()


@scheduled("social.tasks.flag_implausible_play", minutes=30)
def flag_implausible_play() -> None:
    flags.flag_implausible_play()
