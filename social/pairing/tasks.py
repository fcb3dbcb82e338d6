from common.jobs import scheduled
from social.pairing import service as pairing


@scheduled("social.tasks.purge_tickets", minutes=30)
def purge_tickets() -> None:
    pairing.purge()
