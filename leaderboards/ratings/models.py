from django.db import models
from django.utils import timezone

from accounts.models import User
from leaderboards.ratings import formula


class Rating(models.Model):
    """Its value is the start, plus every change in the ledger that is not void."""

    user = models.OneToOneField(User, models.CASCADE, related_name="rating")
    value = models.FloatField(default=formula.START)
    doubt = models.FloatField(default=formula.START_DOUBT)
    races = models.PositiveIntegerField(default=0)
    raced_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Rating of {self.user}"

    @property
    def strength(self) -> formula.Strength:
        return formula.Strength(self.value, self.doubt)

    @property
    def provisional(self) -> bool:
        return self.races < formula.PROVISIONAL_RACES


class RatedRace(models.Model):
    """A line of the ledger: one member's side of a race."""

    race = models.UUIDField(help_text="The same on both sides.")
    user = models.ForeignKey(
        User, models.CASCADE, related_name="rated_races", verbose_name="member"
    )
    rival = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    bot = models.PositiveSmallIntegerField(null=True, blank=True)
    score = models.FloatField(help_text="1 for a win, 0.5 for a draw and 0 for a loss.")
    before = models.FloatField()
    change = models.FloatField()
    voided = models.BooleanField(default=False)
    raced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="rated_once", fields=["race", "user"])]

    def __str__(self) -> str:
        return f"Race of {self.user} on {self.raced_at:%d %B %Y}"
