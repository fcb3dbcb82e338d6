import uuid

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.boards.models import Board
from games.bots import BOTS, Bot
from games.words import DIFFICULTIES
from social.rooms import presence
from social.rooms.models import Room, Seat


class Outcome(models.TextChoices):
    WON = "won"
    LOST = "lost"
    DRAW = "draw"


class RaceRecord(models.Model):
    """One racer's side of a decided race. It outlives the room."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="race_records")
    rival = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    race = models.UUIDField(null=True, blank=True, help_text="If rated, as in the ledger.")
    outcome = models.CharField(max_length=4, choices=Outcome)
    decided_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Race record {self.pk}"


class Matchup(models.Model):
    """Who a race's room is against, and how its latest race ended. The room's lock covers it."""

    room = models.OneToOneField(Room, models.CASCADE)
    race = models.UUIDField(default=uuid.uuid4, help_text="Names it in the ledger of ratings.")
    with_stranger = models.BooleanField(
        default=False, db_default=False, help_text="The rival is a bot, or was found by pairing."
    )
    is_paired = models.BooleanField(default=False, help_text="A rematch is not.")
    is_rated = models.BooleanField(default=False)
    met_too_often = models.BooleanField(
        default=False, db_default=False, help_text="Why two members' race is not rated."
    )
    reason = models.CharField(
        max_length=16, blank=True, db_default="", help_text="What decided it."
    )
    outcomes = models.JSONField(default=dict, db_default={}, help_text="By seat, once decided.")
    rematch_offered_by = models.ForeignKey(
        Seat, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    walkout = models.CharField(
        max_length=10, blank=True, db_default="", help_text="How the race was cut short."
    )
    walker = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")
    bot = models.PositiveSmallIntegerField(null=True, blank=True)
    bots_board = models.ForeignKey(Board, models.SET_NULL, null=True, blank=True, related_name="+")
    bots_moves = models.JSONField(default=list, help_text="Each code and its second. Secret.")

    def __str__(self) -> str:
        return f"Matchup of {self.room_id}"

    def outcome_of(self, seat: Seat) -> str:
        """Empty while the race is undecided, and if it is void."""
        return str(self.outcomes.get(str(seat.pk), ""))

    def is_rematch_offered_by(self, seat: Seat) -> bool:
        """An offer stands only while its maker is here, or they could lose a race unseen."""
        return self.rematch_offered_by_id == seat.pk and presence.is_here(seat.seen_at)

    @property
    def character(self) -> Bot | None:
        return BOTS[self.bot] if self.bot else None


class BeatenBot(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="beaten_bots", db_index=False)
    bot = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(name="bot_beaten_once", fields=["player", "bot"])]

    def __str__(self) -> str:
        return f"Bot {self.bot}"


class Ticket(models.Model):
    """A player's place in the queue for a quick race. Lock the player to change it."""

    player = models.OneToOneField(Player, models.CASCADE)
    difficulty = models.CharField(max_length=6, choices=DIFFICULTIES)
    rating = models.FloatField()
    since = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Ticket {self.pk}"

    @property
    def waited(self) -> float:
        return (timezone.now() - self.since).total_seconds()
