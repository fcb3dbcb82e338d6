from django.db import models


class Tally(models.Model):
    """How much was played in a day or a week. It holds counts, and nothing about any one player."""

    class Span(models.IntegerChoices):
        DAY = 1
        WEEK = 7

    start = models.DateField(help_text="In India Standard Time.")
    span = models.PositiveSmallIntegerField(choices=Span)
    players = models.PositiveIntegerField()
    returning = models.PositiveIntegerField(help_text="Those who had played before it began.")
    sign_ups = models.PositiveIntegerField()
    rounds = models.JSONField(help_text="By mode.")
    counted_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_tally", fields=["start", "span"])]

    def __str__(self) -> str:
        return f"{self.get_span_display()} of {self.start}"


class MailFailure(models.Model):
    """One row, for as long as the last mail could not be sent."""

    since = models.DateTimeField()
    latest_at = models.DateTimeField()
    times = models.PositiveIntegerField(default=1)
    error = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.error
