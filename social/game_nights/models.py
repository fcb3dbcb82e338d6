import uuid
from datetime import datetime, timedelta
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Club, Player
from games import days
from games.boards.models import DIFFICULTY_CHOICES, Board
from games.engine import rules
from social.rooms.models import CODE_LENGTH, Room, Seat

KIND = MODE = "party"


class NightQuerySet(models.QuerySet["Night"]):
    def of(self, player: Player | None) -> "NightQuerySet":
        """The nights that this player hosted or played in."""
        if player is None:
            return self.none()
        played = player.lines.filter(removed=False).values_list("night", flat=True)
        # The ids are fetched first, because an OR of two subqueries would read every night.
        return self.filter(pk__in={*played, *player.hosted_nights.values_list("pk", flat=True)})

    def open_to(self, player: Player | None) -> "NightQuerySet":
        """Adds the nights of their clubs, and leaves out those of a class that they have left."""
        if player is None:
            return self.none()
        clubs = list(Club.objects.filter(memberships__user__player=player).values_list("pk"))
        in_clubs = self.filter(club__in=[pk for (pk,) in clubs])
        return self.of(player).exclude(club__kind=Club.Kind.CLASS) | in_clubs

    def over(self) -> "NightQuerySet":
        return self.exclude(ended_at=None)

    def orphaned(self) -> "NightQuerySet":
        """The nights whose hosts and players have all been deleted."""
        return self.filter(hosts=None, club=None).exclude(lines__player__isnull=False)


class Night(models.Model):
    """The record of a game night, from its first round. It outlives its room.

    The room's lock covers it, its lines, its rounds and their entries.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    room = models.UUIDField(db_index=True, help_text="No foreign key, since this outlives it.")
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="nights")
    code = models.CharField(max_length=CODE_LENGTH)
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES)
    minutes = models.PositiveSmallIntegerField()
    standings_hidden = models.BooleanField(default=False)
    hosts = models.ManyToManyField(
        Player, related_name="hosted_nights", help_text="All who hosted it before it was over."
    )
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = NightQuerySet.as_manager()

    class Meta:
        ordering = ["-started_at"]

    def __str__(self) -> str:
        return f"Game night {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("night_results", args=[self.pk])

    @property
    def began(self) -> datetime:
        return self.started_at.astimezone(days.ZONE)

    @property
    def level(self) -> rules.Level:
        return rules.LEVELS[self.difficulty]

    @property
    def time_limit(self) -> timedelta:
        return timedelta(minutes=self.minutes)

    @cached_property
    def latest(self) -> "PartyRound | None":
        return self.rounds.last()

    @property
    def in_play(self) -> "PartyRound | None":
        return self.latest if self.latest and self.latest.ended_at is None else None

    def was_hosted_by(self, player_id: uuid.UUID) -> bool:
        return self.hosts.filter(pk=player_id).exists()


class Line(models.Model):
    """One player's line in a night's standings. It keeps its place if their account goes."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="lines")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="lines")
    seat = models.BigIntegerField(help_text="No foreign key, since this outlives it.")
    namesake = models.PositiveSmallIntegerField(default=1)
    removed = models.BooleanField(default=False, help_text="By the host, from the standings.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(name="one_line_per_seat", fields=["night", "seat"])]

    def __str__(self) -> str:
        return f"Line {self.pk}"


class Party(models.Model):
    """The settings of a game night's room, and the night that is on in it."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    night = models.OneToOneField(Night, models.SET_NULL, null=True, blank=True, related_name="+")
    length = models.PositiveSmallIntegerField("rounds")
    minutes = models.PositiveSmallIntegerField()
    host_plays = models.BooleanField()
    locked = models.BooleanField(default=False)
    standings_hidden = models.BooleanField(default=False)

    class Meta:
        verbose_name = "game night"

    def __str__(self) -> str:
        return str(self.room)

    @property
    def latest(self) -> "PartyRound | None":
        return self.night.latest if self.night else None

    @property
    def in_play(self) -> "PartyRound | None":
        return self.night.in_play if self.night else None

    @property
    def current_night(self) -> Night | None:
        """The night that is on now, if any. Only its record may still change."""
        return self.night if self.night and self.night.ended_at is None else None

    def plays(self, seat: Seat) -> bool:
        return self.host_plays or not seat.host


class PartyRound(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=6)
    starts_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_round_per_night", fields=["night", "number"])
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class PartyEntry(models.Model):
    """One player's board in one round. `guesses` and `time` are set if they crack it."""

    round = models.ForeignKey(PartyRound, models.CASCADE, related_name="entries", db_index=False)
    line = models.ForeignKey(Line, models.CASCADE, related_name="entries")
    board = models.OneToOneField(Board, models.SET_NULL, null=True, related_name="+")
    guesses = models.PositiveSmallIntegerField(null=True, blank=True)
    time = models.DurationField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_entry_per_line", fields=["round", "line"])]

    def __str__(self) -> str:
        return f"Entry {self.pk}"
