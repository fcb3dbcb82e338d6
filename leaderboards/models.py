from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.boards.models import Result
from games.engine.solver.position import Position
from leaderboards import rating_formula


class Kind(models.TextChoices):
    DAILY = "daily", _("Daily")
    WEEK = "week", _("Week")
    STREAK = "streak", _("Streak")
    BEST = "best", _("Best round")
    FORM = "form", _("Form")
    ACCURACY = "accuracy", _("Accuracy")
    RATING = "rating", _("Rating")


class Leaderboard(models.Model):
    """One computed leaderboard. Its row is locked while its entries change."""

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
    among_friends = models.FloatField(
        null=True, blank=True, help_text="The value with lucky shots counted like other wins."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="one_entry", fields=["user", "leaderboard"])]
        indexes = [
            models.Index(name="entries_by_tier", fields=["leaderboard", "value", "seconds", "user"])
        ]

    def __str__(self) -> str:
        return f"{self.value:g} in {self.leaderboard_id}"


class Tier(models.Model):
    """Counts the entries that tie. Ranks are sums of tiers, so a new entry renumbers nobody."""

    leaderboard = models.ForeignKey(Leaderboard, models.CASCADE, "tiers", db_index=False)
    value = models.FloatField()
    seconds = models.PositiveIntegerField()
    size = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_tier", fields=["leaderboard", "value", "seconds"])
        ]

    def __str__(self) -> str:
        return f"{self.size} at {self.value:g} in {self.leaderboard_id}"


class LuckyShot(models.Model):
    """A win at the daily that came while too many codes still fitted to rank among strangers."""

    MOST_CODES = 20

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Lucky shot {self.pk}"

    @classmethod
    def note(cls, win: Result) -> None:
        if len(Position.on(win.board.variant, win.board.clues[:-1])) > cls.MOST_CODES:
            cls.objects.create(result=win)


class Change(models.Model):
    """A pending update. It is saved with its cause, so that a guess never waits for Redis."""

    class Cause(models.TextChoices):
        STANDING = "", "A member was hidden, shown, barred or the like"
        RESULT = "result"
        REVIEW = "review"
        RATING = "rating"
        RECOUNT = "recount", "Daily results were voided, set aside or erased"

    cause = models.CharField(max_length=10, blank=True, choices=Cause)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    result = models.ForeignKey(Result, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Change {self.pk}"


class Rating(models.Model):
    """Its value is the starting rating plus the change of every `RatedRace` that is not void."""

    user = models.OneToOneField(User, models.CASCADE, related_name="rating")
    value = models.FloatField(default=rating_formula.START)
    doubt = models.FloatField(default=rating_formula.START_DOUBT)
    races = models.PositiveIntegerField(default=0)
    raced_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Rating of {self.user}"

    @property
    def strength(self) -> rating_formula.Strength:
        return rating_formula.Strength(self.value, self.doubt)

    @property
    def provisional(self) -> bool:
        return self.races < rating_formula.PROVISIONAL_RACES


class RatedRace(models.Model):
    """One member's side of a rated race, and what it did to their rating."""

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
