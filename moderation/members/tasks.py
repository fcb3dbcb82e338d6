from common.jobs import scheduled
from moderation.members import service as moderation


@scheduled("accounts.tasks.end_expired_suspensions", minutes=5)
def end_expired_suspensions() -> None:
    moderation.end_expired_suspensions()
