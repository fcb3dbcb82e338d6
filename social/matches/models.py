import uuid
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.boards.models import DIFFICULTY_CHOICES, Board
from games.engine import rules


class MatchQuerySet(models.QuerySet["Match"]):
    def of(self, user: User) -> Self:
        return self.filter(Q(sender=user) | Q(receiver=user))

    def between(self, one: User, other: User) -> Self:
        return self.filter(Q(sender=one, receiver=other) | Q(sender=other, receiver=one))

    def playing(self) -> Self:
        return self.filter(status=Match.Status.PLAYING)

    def with_details(self) -> Self:
        return self.select_related("sender", "receiver").prefetch_related("legs")

    def locked(self) -> Self:
        return self.select_for_update(no_key=True, of=["self"]).order_by("pk")


class Match(models.Model):
    """Two friends on the same codes. Lock it before any change to it, its legs or their boards."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        FINISHED = "finished"
        VOID = "void"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    sender = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    receiver = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES)
    codes = models.JSONField()
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    created_at = models.DateTimeField(default=timezone.now)
    ends_at = models.DateTimeField()
    due_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Of the reminder, and then of the end."
    )

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def level(self) -> rules.Level:
        return rules.LEVELS[self.difficulty]

    @property
    def is_playing(self) -> bool:
        return self.status == Match.Status.PLAYING

    def rival_of(self, user: User) -> User | None:
        return self.receiver if user.pk == self.sender_id else self.sender

    def legs_of(self, user: User) -> "list[Leg]":
        return [leg for leg in self.legs.all() if leg.by_sender == (user.pk == self.sender_id)]

    def legs_against(self, user: User) -> "list[Leg]":
        return [leg for leg in self.legs.all() if leg.by_sender != (user.pk == self.sender_id)]


class Leg(models.Model):
    """One player's go at one code of a match. Its score outlives their account."""

    # The unique constraint below already indexes the match.
    match = models.ForeignKey(Match, models.CASCADE, related_name="legs", db_index=False)
    by_sender = models.BooleanField()
    number = models.PositiveSmallIntegerField()
    board = models.OneToOneField(Board, models.SET_NULL, null=True, blank=True)
    begun = models.BooleanField(default=False, help_text="With a guess, or by giving up.")
    score = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_leg", fields=["match", "by_sender", "number"])
        ]

    def __str__(self) -> str:
        return f"Leg {self.pk}"
