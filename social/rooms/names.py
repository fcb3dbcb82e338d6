"""How the players of a room are told apart."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from accounts import guest_names

if TYPE_CHECKING:
    from accounts.models import Player
    from social.rooms.models import Seat

# Where an animal has no emoji, the nearest one stands in.
ANIMALS = {
    **{"Badger": "🦡", "Crane": "🦢", "Dolphin": "🐬", "Falcon": "🦅", "Fox": "🦊"},
    **{"Gecko": "🦎", "Hare": "🐇", "Heron": "🦩", "Koala": "🐨", "Lemur": "🐒"},
    **{"Lynx": "🐱", "Otter": "🦦", "Owl": "🦉", "Panda": "🐼", "Penguin": "🐧"},
    **{"Puffin": "🐤", "Robin": "🐦", "Seal": "🦭", "Tiger": "🐯", "Turtle": "🐢"},
}
PICTURES = list(ANIMALS.values())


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


def own_animal(player: "Player") -> str | None:
    """A member keeps the one that they had, or would have had, as a guest."""
    return ANIMALS.get(guest_names.animal_in(player.guest_name))


def animal_of(seat: "Seat") -> str:
    return own_animal(seat.player) or PICTURES[seat.pk % len(PICTURES)]
