"""Whom to pair with, from who is waiting. No Django."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

FIRST_REACH, REACH_A_SECOND = 150, 60


class Seeker(NamedTuple):
    player: UUID
    rating: float
    waited: float
    """In seconds."""


def rivals_for(seeker: Seeker, others: Iterable[Seeker]) -> list[Seeker]:
    """Those within the reach of whichever has waited longer: the nearest first, then the oldest."""

    def gap(other: Seeker) -> float:
        return abs(other.rating - seeker.rating)

    near = (
        other
        for other in others
        if other.player != seeker.player
        and gap(other) <= FIRST_REACH + REACH_A_SECOND * max(seeker.waited, other.waited)
    )
    return sorted(near, key=lambda other: (gap(other), -other.waited))
