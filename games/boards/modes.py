"""What a board is played for. A new mode needs only to register its `BoardPolicy`."""

from django.db import models

from common.wording import Text


class Mode(models.TextChoices):
    DAILY = "daily"
    UNLIMITED = "unlimited"
    RACE = "race"
    COOP = "coop"
    ARCHIVE = "archive"
    CHALLENGE = "challenge"


RANKED_MODES = [Mode.DAILY, Mode.UNLIMITED]
PRIVATE_MODES = [Mode.DAILY, Mode.UNLIMITED, Mode.ARCHIVE, Mode.CHALLENGE]
# The others depend on another player, so they are only listed in history.
COUNTED_MODES = [Mode.DAILY, Mode.UNLIMITED, Mode.ARCHIVE]
COACHED_MODES = [Mode.UNLIMITED, Mode.ARCHIVE]
LABELS: dict[str, Text] = {}


def choices() -> dict[str, Text]:
    return LABELS
