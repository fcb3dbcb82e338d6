from django.db import models
from django.utils import timezone

from accounts.models import Player
from games.words import DIFFICULTIES
from social.rooms.models import Room


class Ticket(models.Model):
    """A wish for a quick race. It changes only while its player is locked."""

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
