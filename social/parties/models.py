from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models

from games.boards.models import Board
from social.rooms.models import Room, Seat

if TYPE_CHECKING:
    from social.parties.standings import Standing

KIND = MODE = "party"


class Party(models.Model):
    """A game night's settings. The room's lock covers it, its rounds and their entries."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    length = models.PositiveSmallIntegerField("rounds")
    minutes = models.PositiveSmallIntegerField()
    host_plays = models.BooleanField()
    locked = models.BooleanField(default=False)
    standings_hidden = models.BooleanField(default=False)

    standings: "list[Standing]"
    """Loaded for a snapshot."""

    class Meta:
        verbose_name = "game night"

    def __str__(self) -> str:
        return str(self.room)

    @property
    def time_limit(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @cached_property
    def latest(self) -> "PartyRound | None":
        return self.rounds.last()

    @property
    def in_play(self) -> "PartyRound | None":
        return self.latest if self.latest and self.latest.ended_at is None else None

    def plays(self, seat: Seat) -> bool:
        return self.host_plays or not seat.host


class PartyRound(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=6)
    starts_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_round_per_number", fields=["party", "number"])
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class PartyEntry(models.Model):
    """One seat's one board in a round. Its figures are set if that is cracked."""

    round = models.ForeignKey(PartyRound, models.CASCADE, related_name="entries", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="entries")
    board = models.OneToOneField(Board, models.CASCADE, related_name="+")
    guesses = models.PositiveSmallIntegerField(null=True, blank=True)
    time = models.DurationField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_entry_per_seat", fields=["round", "seat"])]

    def __str__(self) -> str:
        return f"Entry {self.pk}"
