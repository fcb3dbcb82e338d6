from accounts import membership
from common.jobs import scheduled


@scheduled(hours=6)
def purge_idle_guests() -> None:
    membership.purge_idle_guests()
