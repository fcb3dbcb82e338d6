from accounts import membership, moderation
from common.jobs import scheduled


@scheduled("accounts.tasks.purge_idle_guests", hours=6)
def purge_idle_guests() -> None:
    membership.purge_idle_guests()


@scheduled("accounts.tasks.end_expired_suspensions", minutes=5)
def end_expired_suspensions() -> None:
    moderation.end_expired_suspensions()
