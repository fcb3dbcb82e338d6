from collections.abc import Sequence

from django.db import models

from accounts.models import Player
from games.boards.models import Board
from social.rooms.models import Room, Seat
from social.shared_boards.schemas import Credit, GroupRecord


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

    # These are loaded for the snapshot of a finished round.
    credits: Sequence[Credit] = ()
    record: GroupRecord | None = None

    def __str__(self) -> str:
        return str(self.room)

    @classmethod
    def of(cls, room: Room) -> "Teamwork":
        """Returns the room's settings, or unsaved defaults if it has none."""
        return getattr(room, "teamwork", None) or cls(room=room)

    def drop_proposal(self) -> None:
        self.proposal, self.backers = "", []


class Sitting(models.Model):
    """Records that a player was in the group that finished a shared board."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="sittings", db_index=False)
    # An erased player's row stays, or the others would count as a smaller group.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="sittings")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_sitting", fields=["board", "player"])]

    def __str__(self) -> str:
        return f"Sitting {self.pk}"
