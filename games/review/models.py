from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.boards.models import Board
from games.engine.solver.review import RoundReview

ENGINE = 2
"""Raise it when reviews change, and each stored one is made again when it is next asked for."""


class Slip(models.TextChoices):
    WEAK_OPENING = "weak_opening", _("A weak first guess")
    TOLD_LITTLE = "told_little", _("A guess that told little")
    IGNORED_CLUE = "ignored_clue", _("Ignoring a clue")
    MISSED_LAST_CODE = "missed_last_code", _("Missing the last code")


class Review(models.Model):
    """A stored `RoundReview`. Its `rows` are null until the worker has computed it."""

    board = models.OneToOneField(Board, models.CASCADE, primary_key=True)
    asked_at = models.DateTimeField(default=timezone.now)
    queued_at = models.DateTimeField(default=timezone.now)
    rows = models.JSONField(null=True, blank=True)
    skill = models.PositiveSmallIntegerField(null=True, blank=True)
    luck = models.PositiveSmallIntegerField(null=True, blank=True)
    engine = models.PositiveSmallIntegerField(
        default=1, db_default=1, help_text="1 looked one move ahead."
    )
    engine_guesses = models.JSONField(null=True, blank=True, help_text="How it plays this code.")
    # Costs are in guesses. They are null until the current engine has made the review.
    cost = models.FloatField(null=True, blank=True)
    opening_cost = models.FloatField(null=True, blank=True)
    middle_cost = models.FloatField(null=True, blank=True)
    finish_cost = models.FloatField(null=True, blank=True)
    is_exact = models.BooleanField(
        default=False, db_default=False, help_text="Otherwise the costs are estimates."
    )
    slip = models.CharField(max_length=16, choices=Slip, blank=True, default="", db_default="")

    def __str__(self) -> str:
        return f"Review of {self.board_id}"

    @property
    def is_current(self) -> bool:
        return self.engine == ENGINE

    @property
    def round(self) -> RoundReview:
        return RoundReview.model_validate(self, from_attributes=True)
