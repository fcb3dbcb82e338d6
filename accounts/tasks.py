from accounts import lifecycle, notices
from common.jobs import scheduled


@scheduled(hours=1)
def purge_idle_guests() -> None:
    lifecycle.purge_idle_guests()


@scheduled(hours=6)
def purge_expired_notices() -> None:
    notices.purge_expired()
