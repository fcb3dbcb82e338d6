from common.jobs import scheduled
from common.models import JobRun
from moderation import contacts, flags, tallies
from moderation.actions import members


@scheduled(minutes=5)
def end_expired_suspensions() -> None:
    members.end_expired_suspensions()


@scheduled(minutes=30)
def flag_implausible_play() -> None:
    last_run = JobRun.objects.filter(task=flag_implausible_play.name).first()
    flags.flag_implausible_play(last_run.finished_at if last_run else None)


@scheduled(hours=1)
def forget_old_contacts() -> None:
    contacts.forget_old()


@scheduled(minutes=10)
def count_play() -> None:
    tallies.count()
