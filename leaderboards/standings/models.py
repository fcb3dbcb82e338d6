from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class Kind(models.TextChoices):
    DAILY = "daily", _("Daily")
    WEEK = "week", _("Week")
    STREAK = "streak", _("Streak")
    BEST = "best", _("Best round")
    FORM = "form", _("Form")
    ACCURACY = "accuracy", _("Accuracy")
    RATING = "rating", _("Rating")


class Leaderboard(models.Model):
    """One computed table. Its lock is held while its entries change."""

    key = models.CharField(primary_key=True, max_length=40)
    computed_at = models.DateTimeField(null=True, blank=True)
    size = models.PositiveIntegerField(default=0)
    scores = models.JSONField(default=dict, help_text="For a daily: how many got each score.")

    def __str__(self) -> str:
        return self.key


class Entry(models.Model):
    leaderboard = models.ForeignKey(Leaderboard, models.CASCADE, "entries", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    value = models.FloatField()
    seconds = models.PositiveIntegerField(help_text="Breaks a daily's ties. Otherwise 0.")
    rank = models.PositiveIntegerField(help_text="Shared by ties.")
    position = models.PositiveIntegerField(help_text="From 1 with no gaps, so a page is a range.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_entry", fields=["user", "leaderboard"])]
        indexes = [models.Index(name="entries_in_order", fields=["leaderboard", "position"])]

    def __str__(self) -> str:
        return f"Place {self.position} of {self.leaderboard_id}"


class Change(models.Model):
    """Work for the next refresh. It commits with its cause, so a guess never waits on Redis."""

    mode = models.CharField(max_length=10, blank=True)
    difficulty = models.CharField(max_length=6, blank=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Change {self.pk}"
