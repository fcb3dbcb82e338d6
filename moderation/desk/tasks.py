from common.jobs import scheduled
from moderation.desk import tallies


@scheduled("moderation.tasks.count_play", minutes=10)
def count_play() -> None:
    tallies.count()
