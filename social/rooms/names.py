"""How the players of a room are told apart."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from accounts import guest_names

if TYPE_CHECKING:
    from accounts.models import Player
    from social.rooms.models import Seat

PICTURES = list(guest_names.EMOJI.values())


def numbered(player: "Player", namesake: int) -> str:
    """Among forty guests, two nearly always share a name."""
    return player.name if namesake == 1 or player.user_id else f"{player.name} {namesake}"


def tell_apart(people: Iterable[tuple["Player", int]]) -> list[str]:
    """Names can come to clash after their numbers were given, by a rename or a merge."""
    found: list[str] = []
    for player, namesake in people:
        name = numbered(player, namesake)
        while name in found:
            namesake += 1
            name = f"{player.name} {namesake}"
        found.append(name)
    return found


def animal_of(seat: "Seat") -> str:
    return seat.player.animal or PICTURES[seat.pk % len(PICTURES)]
