from common.jobs import scheduled
from common.models import JobRun
from moderation.reports import flags

FLAGGING = "social.tasks.flag_implausible_play"


@scheduled(FLAGGING, minutes=30)
def flag_implausible_play() -> None:
    last_run = JobRun.objects.filter(task=FLAGGING).first()
    flags.flag_implausible_play(last_run.finished_at if last_run else None)
