import secrets
import uuid
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from accounts import guest_names
from accounts.models import Club, Player, User
from common.text import Text
from games.boards.models import DIFFICULTY_CHOICES, Board
from games.engine import rules

# With no vowels a code cannot spell a word, and none of these is easily misread.
CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ234679"
CODE_LENGTH = 6


NAME_FIELDS = ["player__guest_name", "player__user__username", "player__user__pupil_name"]
PICTURES = list(guest_names.EMOJI.values())
# Registering a kind of room adds its label here.
KIND_LABELS: dict[str, Text] = {}


def kind_choices() -> dict[str, Text]:
    return KIND_LABELS


def short_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


class Phase(models.TextChoices):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"


class Pace(models.TextChoices):
    LIVE = "live"
    DAYS = "days", "Over days"


class RoomQuerySet(models.QuerySet["Room"]):
    def open(self) -> "RoomQuerySet":
        return self.exclude(status=Phase.CLOSED)

    def live(self) -> "RoomQuerySet":
        return self.open().filter(pace=Pace.LIVE)

    def over_days(self) -> "RoomQuerySet":
        return self.open().filter(pace=Pace.DAYS)

    def seating(self, player: Player) -> "RoomQuerySet":
        return self.open().filter(seats__player=player, seats__state=Seat.State.SEATED)

    def locked(self) -> "RoomQuerySet":
        return self.select_for_update(no_key=True, of=["self"]).order_by("pk")


class Room(models.Model):
    """Where players meet to play. Lock it before any change to it, its seats or its boards."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=short_code)
    kind = models.CharField(max_length=10, choices=kind_choices)
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES)
    status = models.CharField(max_length=8, choices=Phase, default=Phase.LOBBY)
    pace = models.CharField(max_length=4, choices=Pace, default=Pace.LIVE, db_default=Pace.LIVE)
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="rooms")
    version = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    boards = models.ManyToManyField(Board, related_name="rooms", help_text="Of every round.")
    starts_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Set while a racer is still playing."
    )
    due_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Over days: when the referee next acts."
    )
    closed_by_moderator = models.BooleanField(default=False, db_default=False)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = RoomQuerySet.as_manager()
    prepared: Any = None  # Whatever `RoomKind.prepare` has loaded for a snapshot.

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.pk])

    @property
    def level(self) -> rules.Level:
        return rules.LEVELS[self.difficulty]

    @property
    def is_over_days(self) -> bool:
        return self.pace == Pace.DAYS

    @cached_property
    def everyone(self) -> "list[Seat]":
        """All its seats, vacated ones too, each with a name that is unique in the room."""
        return seats_in([self])[self]

    def name_of(self, player_id: object) -> str | None:
        return next((seat.name for seat in self.everyone if seat.player_id == player_id), None)


class SeatQuerySet(models.QuerySet["Seat"]):
    def taken(self) -> "SeatQuerySet":
        return self.filter(state=Seat.State.SEATED)

    def vacated(self) -> "SeatQuerySet":
        return self.exclude(state=Seat.State.SEATED)


class Seat(models.Model):
    class State(models.TextChoices):
        SEATED = "seated"
        LEFT = "left"
        REMOVED = "removed"

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    state = models.CharField(max_length=7, choices=State, default=State.SEATED)
    host = models.BooleanField(default=False)
    board = models.ForeignKey(Board, models.SET_NULL, null=True, blank=True, related_name="+")
    timed_out = models.BooleanField(default=False)
    namesake = models.PositiveSmallIntegerField(
        default=1, db_default=1, help_text="2 for the second guest of this name in the room."
    )
    awaited = models.BooleanField(
        default=False, db_default=False, help_text="Seated by the site, and not yet seen here."
    )
    seen_at = models.DateTimeField(null=True, blank=True)
    active_at = models.DateTimeField(
        default=timezone.now, db_default=Now(), help_text="When they last joined, acted or went."
    )

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_seat_per_player", fields=["room", "player"]),
            models.UniqueConstraint(name="one_host", fields=["room"], condition=Q(host=True)),
        ]

    def __str__(self) -> str:
        return f"Seat {self.pk}"

    @property
    def is_taken(self) -> bool:
        return self.state == Seat.State.SEATED

    @property
    def last_here(self) -> datetime:
        return max(self.active_at, self.seen_at or self.active_at)

    @property
    def animal(self) -> str:
        return self.player.animal or PICTURES[self.pk % len(PICTURES)]

    @cached_property
    def name(self) -> str:
        return numbered(self.player, self.namesake)


def seats_in(rooms: Iterable[Room]) -> dict[Room, list[Seat]]:
    by_id = {room.pk: room for room in rooms}
    found: dict[Room, list[Seat]] = {room: [] for room in by_id.values()}
    seats = Seat.objects.filter(room__in=by_id).select_related("player__user", "board")
    wanted = [field.name for field in Seat._meta.fields]
    for seat in seats.only(*wanted, *NAME_FIELDS):
        seat.room = by_id[seat.room_id]
        found[seat.room].append(seat)
    for own in found.values():
        distinct = tell_apart((seat.player, seat.namesake) for seat in own)
        for seat, name in zip(own, distinct, strict=True):
            seat.name = name
    return found


class Invitation(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="invitations", db_index=False)
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(User, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_invitation", fields=["room", "receiver"])]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


def numbered(player: Player, namesake: int) -> str:
    """Adds a number to a guest's name if needed. Among forty guests, two usually share one.

    A pupil has their own name here, since only their class is ever in a room with them.
    """
    if player.user:
        return player.user.name_in_club
    return player.name if namesake == 1 else f"{player.name} {namesake}"


def tell_apart(people: Iterable[tuple[Player, int]]) -> list[str]:
    """Names can come to clash after their numbers were given, by a rename or a merge."""
    found: list[str] = []
    for player, namesake in people:
        name = numbered(player, namesake)
        while name in found:
            namesake += 1
            name = f"{numbered(player, 1)} {namesake}"
        found.append(name)
    return found
