"""What differs between kinds of room. Each is a `RoomKind` in its feature's `kind.py`."""

from datetime import datetime
from typing import TYPE_CHECKING, Any, ClassVar

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict

from accounts.models import Player
from common.text import Text
from games.boards.models import Board
from games.bots import Bot
from games.engine import rules

if TYPE_CHECKING:
    from social.rooms.models import Room, Seat


class Fields(BaseModel):
    """What a kind adds to a room's JSON. Rooms of other kinds send the defaults."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Options(BaseModel):
    """What a host may choose for a new room of a kind. Each has a default."""


class RoomKind:
    """Checks raise a `Refusal`. Whatever may write is called with the room locked."""

    name: ClassVar[str]
    label: ClassVar[Text]
    templates: ClassVar[str]
    """The folder of its `room.html`, `welcome.html`, and `card.html` for the hub."""
    invitation: ClassVar[Text]
    """What the friend reads, with a place for the `{sender}`."""
    preview: ClassVar[Text] = _("Play with me on Code Breaker")
    """What a chat app shows for its link."""
    is_full: ClassVar[Text] = _("This room is full.")
    has_started: ClassVar[Text] = _("This room has already started.")
    is_closed: ClassVar[Text] = _("This room has closed.")
    is_shut_down: ClassVar[Text] = _("This room was closed by a moderator.")
    was_removed: ClassVar[Text] = _("The host has to invite you before you can come back.")
    capacity: ClassVar[int]
    fields: ClassVar[type[Fields]] = Fields
    options: ClassVar[type[Options]] = Options
    takes_latecomers: ClassVar[bool] = False
    shows_drafts: ClassVar[bool] = False
    is_a_crowd: ClassVar[bool] = False
    """Its players then have no contact: no reactions, and only the host sees their clues. So
    only a block with the host keeps anybody out."""
    is_the_hosts_own: ClassVar[bool] = False
    """It then closes when its host leaves, and a visit ends with the friendship."""

    def in_the_way(self, player: Player) -> "Room | None":
        """Their room that is in use, if they can have only one. `replace.html` then asks first."""
        return None

    def just_made(self, options: Any) -> Q:
        """Finds a room that nobody has used yet, and that would do for these options."""
        return Q(status="lobby")

    def make_way(self, player: Player, level: rules.Difficulty) -> "Seat | None":
        """Checks that they may host. A seat that it returns is used in place of a new room."""
        return None

    def set_up(self, room: "Room", options: Any) -> None:
        """With its own `options`, for a new room or one that is used in place of a new one."""

    def opened(self, room: "Room") -> None:
        """Its host is seated. It waits in the lobby unless this begins it."""

    def check_admission(self, room: "Room", player: Player | None) -> None:
        pass

    def places_taken(self, room: "Room") -> int:
        return room.seats.taken().count()

    def seated(self, room: "Room", seat: "Seat") -> None:
        """Somebody has joined, or come back."""

    def unseated(self, room: "Room", seat: "Seat") -> None:
        """Somebody has gone. `seat` is as it was, and the referee comes next."""

    def closed(self, room: "Room") -> None:
        pass

    def afterwards(self, room: "Room", player: Player) -> str | None:
        """A page that is still worth this player's while once the room has closed."""
        return None

    def begin(self, room: "Room") -> None:
        raise NotImplementedError

    def referee(self, room: "Room", now: datetime) -> None:
        """Brings it up to date with its boards and its `deadline`. It is called often."""

    def due_at(self, room: "Room") -> datetime | None:
        """When the referee is next needed, if nothing else happens. It follows `prepare`."""
        return room.deadline

    def board_changed(self, room: "Room", board: Board, now: datetime) -> None:
        self.referee(room, now)

    def may_rematch(self, seat: "Seat") -> bool:
        return seat.host

    def rematch(self, room: "Room", seat: "Seat") -> None:
        self.begin(room)

    def removal_is_final(self, room: "Room") -> bool:
        """Whether a player whom the host removes needs an invitation to return."""
        return True

    def handed_over(self, room: "Room", guest: Player, member: Player) -> None:
        """The guest has signed in. Their seat and boards are now the member's."""

    def host_changed(self, room: "Room", host: "Seat") -> None:
        pass

    def closes_on_block(self, room: "Room") -> bool:
        """Rather than going on without one of the two."""
        return False

    def keeps_host_on_block(self, room: "Room") -> bool:
        """Otherwise whoever blocks is the one to go, even if they are its host."""
        return True

    def bots(self, room: "Room") -> list[tuple[Bot, Board]]:
        """They are shown among the players, but have no seat. It follows `prepare`."""
        return []

    def summary(self, room: "Room") -> str:
        """How it is set up, in English, for a moderator."""
        return ""

    def page_for(self, seen: Any) -> str:
        """The template for the viewer of this snapshot."""
        return f"{self.templates}/room.html"

    def prepare(self, rooms: "list[Room]") -> None:
        """Loads onto the rooms, once for all their viewers, whatever `describe` needs."""

    def shows(self, seat: "Seat") -> bool:
        return seat.is_taken

    def describe(self, own: "Seat", shown: "list[Seat]") -> Fields:
        """It may ask for a board's `rows` without a query."""
        return self.fields()


KINDS: dict[str, RoomKind] = {}


def register(kind: type[RoomKind]) -> type[RoomKind]:
    KINDS[kind.name] = kind()
    return kind


def choices() -> dict[str, Text]:
    return {name: kind.label for name, kind in KINDS.items()}
