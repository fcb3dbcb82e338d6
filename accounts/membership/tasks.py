from accounts.membership import service as membership
from common.jobs import scheduled


@scheduled("accounts.tasks.purge_idle_guests", hours=6)
def purge_idle_guests() -> None:
    membership.purge_idle_guests()
