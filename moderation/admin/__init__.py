"""The moderators' pages. Importing a module registers its pages with Django's admin."""

from moderation.admin import (
    announcements,
    clubs,
    events,
    log,
    members,
    races,
    reports,
    results,
    rooms,
    words,
)

__all__ = [
    "announcements",
    "clubs",
    "events",
    "log",
    "members",
    "races",
    "reports",
    "results",
    "rooms",
    "words",
]
