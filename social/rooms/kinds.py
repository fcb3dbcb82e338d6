"""What differs between kinds of room. Each kind is a `RoomKind` in its feature's `kind.py`."""

from datetime import datetime
from enum import Enum, auto
from typing import Any, ClassVar

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.models.notices import Category, NoticeKind
from common.text import Text
from games.boards.models import Board
from games.engine import rules
from social.rooms.models import KIND_LABELS, Phase, Room, Seat, SeatQuerySet, kind_choices
from social.rooms.schemas import Fields, Options, PlayerOut, player_out

KINDS: dict[str, "RoomKind"] = {}
INVITED: dict[str, NoticeKind] = {}
choices = kind_choices  # A released migration looks for it here.


class OnBlock(Enum):
    """What happens when a host and a visitor are in a room and one blocks the other."""

    VISITOR_LEAVES = auto()
    BLOCKER_LEAVES = auto()
    ROOM_CLOSES = auto()


class RoomKind:
    """A method refuses by raising a `Refusal`. The room is locked for any that may write."""

    name: ClassVar[str]
    label: ClassVar[Text]
    capacity: ClassVar[int]
    templates: ClassVar[str]
    """The folder that holds its `room.html` and `welcome.html`."""
    fields: ClassVar[type[Fields]] = Fields
    options: ClassVar[type[Options]] = Options

    invitation: ClassVar[Text]
    """What an invited friend reads. It has a place for the `{sender}`."""
    preview: ClassVar[Text] = _("Play with me on Code Breaker")
    """What a chat app shows for the room's link."""
    full_message: ClassVar[Text] = _("This room is full.")
    started_message: ClassVar[Text] = _("This room has already started.")
    closed_message: ClassVar[Text] = _("This room has closed.")
    shut_down_message: ClassVar[Text] = _("This room was closed by a moderator.")
    removed_message: ClassVar[Text] = _("The host has to invite you before you can come back.")

    takes_latecomers: ClassVar[bool] = False
    belongs_to_host: ClassVar[bool] = False
    """Unfriending ends a visit. A player hosts one live one, which closes when they leave."""
    only_host_may_rematch: ClassVar[bool] = True
    only_host_sees_clues: ClassVar[bool] = False
    only_hosts_blocks_count: ClassVar[bool] = False
    """Set it where visitors cannot contact each other, so that two with a block may both play."""
    removal_keeps_out: ClassVar[bool] = True
    host_can_readmit: ClassVar[bool] = False
    socket_messages: ClassVar[set[str]] = {"reaction"}
    """The types of message that players may send each other."""
    seconds_between_snapshots: ClassVar[float] = 0
    """Above 0, a visitor gets a snapshot no more often than this, and only if it differs."""

    # Opening a room

    def just_made(self, options: Any) -> Q:
        """Matches an unused room that a repeated request with these options can be given."""
        return Q(status=Phase.LOBBY)

    def make_way(self, player: Player, level: rules.Level, options: Any) -> Seat | None:
        """Checks that the player may host. Returns a seat to reuse in place of a new room."""
        return None

    def set_up(self, room: Room, options: Any) -> None:
        """Applies the host's options to a new or reused room. It may begin play at once."""

    # Coming and going

    def check_admission(self, room: Room, player: Player | None) -> None:
        pass

    def places_taken(self, room: Room) -> int:
        return room.seats.taken().count()

    def removable(self, room: Room) -> SeatQuerySet:
        """The seats that the host may remove now."""
        return room.seats.taken()

    def on_block(self, room: Room) -> OnBlock:
        return OnBlock.VISITOR_LEAVES

    def seated(self, room: Room, seat: Seat) -> None:
        """Called after a player has joined or come back."""

    def unseated(self, room: Room, seat: Seat) -> None:
        """Called after a player has gone, and before `referee`. `seat` is as it was before."""

    def host_changed(self, room: Room, host: Seat) -> None:
        pass

    def handed_over(self, room: Room, guest: Player, member: Player) -> None:
        """Called at sign-in, once the guest's seat and boards have become the member's."""

    # Playing

    def begin(self, room: Room) -> None:
        raise NotImplementedError

    def rematch(self, room: Room, seat: Seat) -> None:
        self.begin(room)

    def withdraw_rematch(self, seat: Seat) -> None:
        """The room is not locked for this one, since there is seldom anything to withdraw."""

    def referee(self, room: Room, now: datetime) -> None:
        """Applies what is due by now. It runs before every change to the room."""

    def board_changed(self, room: Room, board: Board, now: datetime) -> None:
        self.referee(room, now)

    def gone_quiet(self, room: Room) -> None:
        """Called for a live room that is idle. It then closes, unless this changes its pace."""

    def closed(self, room: Room, now: datetime) -> None:
        """Called when the room has closed, and its unfinished boards are lost."""

    # Making a snapshot

    def prepare(self, rooms: list[Room]) -> None:
        """Loads what the next three methods need, once for all the viewers of these rooms."""

    def due_at(self, room: Room) -> datetime | None:
        """When `referee` next has something to do, if nobody acts first."""
        return room.deadline

    def players(self, room: Room) -> list[PlayerOut]:
        return [player_out(seat) for seat in room.everyone if seat.is_taken]

    def describe(self, own: Seat) -> Fields:
        """The kind's own fields, as the player in this seat may see them."""
        return self.fields()

    # Pages

    def page_for(self, snapshot: Any) -> str:
        return f"{self.templates}/room.html"

    def results_url(self, room: Room, player: Player) -> str | None:
        """A page to offer this player once the room has closed."""
        return None


def register(kind: type[RoomKind]) -> type[RoomKind]:
    KINDS[kind.name] = kind()
    KIND_LABELS[kind.name] = kind.label
    if kind.name not in INVITED:
        name = f"invited_to_{kind.name}"
        INVITED[kind.name] = NoticeKind(name, kind.invitation, Category.INVITATION)
    return kind


def kind_of(room: Room) -> RoomKind:
    return KINDS[room.kind]
