from django.db import models

from accounts.models import Club, User


class WeekLine(models.Model):
    """A member's line in a finished week's league. It keeps its place if their account goes."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="week_lines", db_index=False)
    monday = models.DateField()
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="week_lines")
    guesses = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_line_a_week", fields=["club", "monday", "user"])
        ]

    def __str__(self) -> str:
        return f"Week line {self.pk}"
