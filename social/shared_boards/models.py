from collections.abc import Sequence

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.boards.models import Board
from social.rooms.models import Room, Seat
from social.shared_boards.schemas import Credit, EventName, GroupRecord

MOST_EVENTS = 20


class Style(models.TextChoices):
    ANYONE = "anyone"
    TURNS = "turns"
    AGREED = "agreed"


class Teamwork(models.Model):
    """How a shared board is played, and what its players share. The room's lock covers it."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    style = models.CharField(max_length=6, choices=Style, default=Style.ANYONE)
    open_to_all = models.BooleanField(default=False, help_text="To anyone with its link.")
    turn = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    proposal = models.CharField(max_length=6, blank=True)
    backers = models.JSONField(default=list, blank=True, help_text="Seats, the proposer's first.")
    marks = models.JSONField(default=dict, blank=True, help_text="The notepad.")

    # These are used only over days.
    step = models.CharField(
        max_length=80, blank=True, db_default="", help_text="What its players were last told of."
    )
    turn_ends_at = models.DateTimeField(null=True, blank=True)
    reminded = models.BooleanField(default=False, db_default=False)
    events = models.JSONField(default=list, db_default=[], blank=True, help_text="The last few.")

    # These are loaded for the snapshot of a finished round.
    credits: Sequence[Credit] = ()
    record: GroupRecord | None = None

    def __str__(self) -> str:
        return str(self.room)

    @classmethod
    def of(cls, room: Room) -> "Teamwork":
        """Returns the room's settings, or unsaved defaults if it has none."""
        return getattr(room, "teamwork", None) or cls(room=room)

    def give_turn(self, seat_id: int | None) -> None:
        if seat_id != self.turn_id:
            self.turn_id, self.turn_ends_at = seat_id, None

    def drop_proposal(self) -> None:
        self.proposal, self.backers = "", []

    def note(self, what: EventName, seat_id: int, phrase: str | None = None) -> None:
        """Keeps an event for whoever comes next. The board itself has the rows."""
        if self.room.is_over_days:
            event = {"what": what, "seat": seat_id, "phrase": phrase}
            # A repeat replaces the earlier one, so that marking the notepad pushes nothing out.
            others = [each for each in self.events if not event.items() <= each.items()]
            self.events = [*others, event | {"at": timezone.now().isoformat()}][-MOST_EVENTS:]


class Sitting(models.Model):
    """Records that a player was in the group that finished a shared board."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="sittings", db_index=False)
    # An erased player's row stays, or the others would count as a smaller group.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="sittings")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_sitting", fields=["board", "player"])]

    def __str__(self) -> str:
        return f"Sitting {self.pk}"
