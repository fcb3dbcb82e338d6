from accounts import lifecycle
from common.jobs import scheduled


@scheduled(hours=6)
def purge_idle_guests() -> None:
    lifecycle.purge_idle_guests()
