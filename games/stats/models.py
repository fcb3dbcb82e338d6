from django.db import models

from accounts.models import Player


class Subtotal(models.Model):
    """What a player's older results add up to. Deleting it loses nothing but time."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    up_to = models.BigIntegerField(default=0, help_text="The id of the last result that it covers.")
    groups = models.JSONField(default=list, help_text="Each is a `ResultGroup`.")
    record_holders = models.JSONField(default=list, help_text="The ids of results.")

    def __str__(self) -> str:
        return f"Subtotal of {self.player_id}"
