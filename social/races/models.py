from django.db import models
from django.utils import timezone

from accounts.models import Player
from social.rooms.models import Outcome


class RaceRecord(models.Model):
    """One racer's side of a decided race. It outlives the room."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="race_records")
    rival = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    outcome = models.CharField(max_length=4, choices=Outcome)
    decided_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Race record {self.pk}"
