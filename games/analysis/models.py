from django.db import models
from django.utils import timezone

from games.boards.models import Board


class Review(models.Model):
    """A stored `games.solver.review.RoundReview`. It has no rows until the worker has done it."""

    board = models.OneToOneField(Board, models.CASCADE, primary_key=True)
    asked_at = models.DateTimeField(default=timezone.now)
    queued_at = models.DateTimeField(default=timezone.now)
    rows = models.JSONField(null=True, blank=True)
    skill = models.PositiveSmallIntegerField(null=True, blank=True)
    luck = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Review of {self.board_id}"
