"""The registry in which each feature says what becomes of its share of a player's data."""

from collections.abc import Iterable, Iterator
from enum import Enum, IntEnum, auto
from typing import Any, ClassVar

from accounts.models import Player


class Stage(IntEnum):
    """When a holding has its turn. It follows the order of locks."""

    ACCOUNT = auto()
    ROOMS = auto()
    BOARDS_OF_FEATURES = auto()
    BOARDS = auto()
    STANDINGS = auto()


class Fate(Enum):
    DELETED = auto()
    ANONYMISED = auto()


class Holding:
    """Subclass it in a feature's `holdings.py`, and `register` it."""

    stage: ClassVar[Stage]
    on_erasure: ClassVar[dict[str, Fate]] = {}
    """For each of its foreign keys to a player or a user, such as "games.Board.player"."""

    def carry_over(self, guest: Player, member: Player) -> None:
        """At sign-in, with both locked: moves what is live, and so cannot wait for a merge."""

    def has_any(self, guest: Player) -> bool:
        """Whether this guest has anything worth adding to an account."""
        return False

    def foretell_merge(self, guest: Player, member: Player) -> Iterable[str]:
        """Sentences for the offer, on whatever a merge would do that the player might regret."""
        return []

    def merge(self, guest: Player, member: Player) -> None:
        """Both are locked. No row may point at the guest afterwards."""

    def export(self, player: Player) -> dict[str, Any]:
        """Fields for the download. A list that can be long must be an iterator."""
        return {}

    def erase(self, player: Player) -> None:
        """The player is locked and about to be deleted. `on_delete` does the rest."""


_holdings: list[Holding] = []


def register(holding: type[Holding]) -> type[Holding]:
    _holdings.append(holding())
    _holdings.sort(key=lambda each: (each.stage, type(each).__name__))
    return holding


def in_order() -> Iterator[Holding]:
    return iter(_holdings)
