"""How the players of a room are told apart."""

from collections import Counter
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


def tell_apart(seats: Iterable["Seat"]) -> list["Seat"]:
    """All of a room's seats, in order. Among forty guests, two nearly always share a name."""
    seats, met = list(seats), Counter[str]()
    for seat in seats:
        name = seat.player.name
        met[name] += 1
        seat.name = name if met[name] == 1 else f"{name} {met[name]}"
    return seats


def own_animal(player: "Player") -> str | None:
    """A member keeps the one that they had, or would have had, as a guest."""
    return ANIMALS.get(guest_names.animal_in(player.guest_name))


def animal_of(seat: "Seat") -> str:
    return own_animal(seat.player) or PICTURES[seat.pk % len(PICTURES)]
