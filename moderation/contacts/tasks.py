from common.jobs import scheduled
from moderation.contacts import service as contacts


@scheduled("moderation.tasks.forget_old_contacts", hours=1)
def forget_old_contacts() -> None:
    contacts.forget_old()
