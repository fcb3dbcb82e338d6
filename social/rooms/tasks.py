from common.jobs import scheduled
from social.rooms import upkeep


@scheduled("social.tasks.settle_overdue_races", seconds=30)
def settle_overdue_races() -> None:
    upkeep.settle_overdue()


@scheduled("social.tasks.clear_dead_rooms", minutes=30)
def clear_dead_rooms() -> None:
    upkeep.clear_dead_rooms()
