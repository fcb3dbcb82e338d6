from common.jobs import scheduled
from moderation.reports import flags


@scheduled("social.tasks.flag_implausible_play", minutes=30)
def flag_implausible_play() -> None:
    flags.flag_implausible_play()
