from common.jobs import scheduled
from common.models import JobRun
from moderation import alerts, contacts, flags, tallies
from moderation.actions import members, words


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


@scheduled(hours=6)
def flag_rude_names() -> None:
    words.flag_rude_names()


@scheduled(minutes=1)
def tell_staff_of_reports() -> None:
    alerts.tell_of_reports()


@scheduled(minutes=5)
def tell_staff_of_faults() -> None:
    alerts.tell_of_faults()
