from django.db import models

from accounts.models import Player

DAYS_KEPT = 30


class Contact(models.Model):
    """How often one player sent another the same thing, in one room on one day."""

    class Kind(models.TextChoices):
        ROOM = "room", "shared the room"
        REACTION = "reaction"
        PHRASE = "phrase"
        POINT = "point"
        INVITATION = "invitation"
        REQUEST = "request"

    # The unique constraint below already indexes the sender.
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    receiver = models.ForeignKey(Player, models.CASCADE, related_name="+")
    day = models.DateField(db_index=True)
    room = models.CharField(max_length=40, blank=True, help_text="Its name, which outlives it.")
    kind = models.CharField(max_length=10, choices=Kind)
    what = models.CharField(max_length=20, blank=True, help_text="An emoji, or a phrase's key.")
    times = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_count_of_a_contact",
                fields=["sender", "receiver", "day", "room", "kind", "what"],
            )
        ]

    def __str__(self) -> str:
        return f"Contact {self.pk}"
