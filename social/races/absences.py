"""When being away ends a quick race, and how. No Django."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

TO_OPEN = timedelta(seconds=15)
BEFORE_ANY_GUESS = timedelta(seconds=30)
TO_COME_BACK = timedelta(seconds=60)
# Two who go within this of each other went together. A lost signal is noticed late, and unevenly.
AT_ONCE, AT_ONCE_IF_CUT_OFF = timedelta(seconds=2), timedelta(seconds=15)

How = Literal["left", "gave_up", "away", "never_came", "both_away"]


class Racer(NamedTuple):
    has_opened: bool
    last_here: datetime
    missed_at: datetime
    """When their rival is shown that they are away, unless they come back."""
    said_goodbye: bool
    finished_at: datetime | None


class Absence(NamedTuple):
    at: datetime
    racer: int
    how: How
    is_void: bool


def absence_of(
    index: int, racers: Sequence[Racer], paired_at: datetime, first_guess: datetime | None
) -> Absence | None:
    """What comes of it if this racer is not seen again. Its moment may be still to come."""
    racer = racers[index]
    if not racer.has_opened:
        return Absence(paired_at + TO_OPEN, index, "never_came", is_void=True)
    # Then the site or their network has most likely failed, by no fault of either.
    went_together = any(
        other.finished_at is None
        and other.last_here - racer.missed_at
        <= (AT_ONCE if other.said_goodbye else AT_ONCE_IF_CUT_OFF)
        for at, other in enumerate(racers)
        if at != index
    )
    how: How = "both_away" if went_together else "away"
    soon, late = racer.last_here + BEFORE_ANY_GUESS, racer.last_here + TO_COME_BACK
    if first_guess is None or first_guess > soon:
        return Absence(soon, index, how, is_void=True)
    if racer.finished_at is None or racer.finished_at >= late:
        return Absence(late, index, how, is_void=went_together)
    return None
