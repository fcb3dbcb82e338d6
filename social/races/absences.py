"""When being away ends a quick race, and how."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

TO_OPEN = timedelta(seconds=15)
BEFORE_ANY_GUESS = timedelta(seconds=30)
TO_COME_BACK = timedelta(seconds=60)
# Two racers who vanish within this time count as leaving together. A lost signal takes a while to
# notice, so it gets longer.
AT_ONCE, AT_ONCE_IF_CUT_OFF = timedelta(seconds=2), timedelta(seconds=15)

How = Literal["left", "gave_up", "away", "never_came", "both_away"]


class Racer(NamedTuple):
    has_opened: bool
    last_here: datetime
    missed_at: datetime
    """This is when their rival is shown that they are away."""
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
    """Returns how and when the race ends if this racer is not seen again."""
    racer = racers[index]
    if not racer.has_opened:
        return Absence(paired_at + TO_OPEN, index, "never_came", is_void=True)
    # If both vanish together, the site or their network has probably failed.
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
