"""What a board is played for. A new mode needs only to register its `BoardPolicy`."""

from django.db import models

from common.text import Text


class Mode(models.TextChoices):
    DAILY = "daily"
    UNLIMITED = "unlimited"
    RACE = "race"
    COOP = "coop"
    ARCHIVE = "archive"
    CHALLENGE = "challenge"
    RETRY = "retry"
    MATCH = "match"


RANKED_MODES = [Mode.DAILY, Mode.UNLIMITED]
PRIVATE_MODES = [Mode.DAILY, Mode.UNLIMITED, Mode.ARCHIVE, Mode.CHALLENGE, Mode.RETRY]
# The other modes depend on another player or round, so they appear only in history.
COUNTED_MODES = [Mode.DAILY, Mode.UNLIMITED, Mode.ARCHIVE]
COACHED_MODES = [Mode.UNLIMITED, Mode.ARCHIVE, Mode.RETRY]
LABELS: dict[str, Text] = {}


def choices() -> dict[str, Text]:
    return LABELS
