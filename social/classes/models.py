import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Club, Membership, User
from games.boards.models import DIFFICULTY_CHOICES, Board
from games.engine import rules

MODE = "work"
CARD_CODE_LENGTH, DEVICE_CODE_LENGTH = 10, 9
MOST_WRONG_TRIES = 5
# A picture password is stored as the keys of its pictures, so these must never change.
PICTURES = {
    "1": ("🍎", _("apple")),
    "2": ("🍌", _("banana")),
    "3": ("🚗", _("car")),
    "4": ("⚽", _("ball")),
    "5": ("🐟", _("fish")),
    "6": ("🌳", _("tree")),
    "7": ("⭐", _("star")),
    "8": ("🏠", _("house")),
    "9": ("🎈", _("balloon")),
}
PICTURES_IN_A_PASSWORD = 3


class Card(models.Model):
    """How a pupil signs in. It is stored as it is, so that the teacher can print it again."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    code = models.CharField(max_length=CARD_CODE_LENGTH, unique=True)
    pictures = models.CharField(max_length=PICTURES_IN_A_PASSWORD)
    wrong_tries = models.PositiveSmallIntegerField(
        default=0, help_text="At the pictures, in a row."
    )
    handed_over = models.BooleanField(
        default=False, help_text="The pupil may make it an ordinary account."
    )

    def __str__(self) -> str:
        return f"Card {self.pk}"

    @property
    def is_locked(self) -> bool:
        return self.wrong_tries >= MOST_WRONG_TRIES

    @property
    def spaced_code(self) -> str:
        return f"{self.code[:5]} {self.code[5:]}"

    @property
    def password(self) -> list[tuple[str, object]]:
        return [PICTURES[key] for key in self.pictures]


class DeviceCode(models.Model):
    """Whoever types it before it expires makes their device the class's."""

    teacher = models.OneToOneField(Membership, models.CASCADE, primary_key=True)
    code = models.CharField(max_length=DEVICE_CODE_LENGTH, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Device code {self.pk}"


class Assignment(models.Model):
    """One piece of set work. Its kind says which of the other fields it uses."""

    class Kind(models.TextChoices):
        LESSONS = "lessons"
        PUZZLES = "puzzles"
        DAILY = "daily"
        CODE = "code"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="assignments")
    kind = models.CharField(max_length=7, choices=Kind)
    due = models.DateField(help_text="For the daily, also the day of its code.")
    lessons = models.JSONField(default=list, blank=True, help_text="Their slugs.")
    grade = models.PositiveSmallIntegerField(default=0)
    puzzles = models.PositiveSmallIntegerField(default=0)
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES, blank=True)
    secret = models.CharField(max_length=6, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["due", "created_at", "pk"]

    def __str__(self) -> str:
        return f"Assignment {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("set_work", args=[self.pk])

    @property
    def level(self) -> rules.Level:
        return rules.LEVELS[self.difficulty]


class CodeTry(models.Model):
    """A pupil's one board for a code that was set for everybody."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, "tries", db_index=False)
    pupil = models.ForeignKey(User, models.CASCADE, related_name="+")
    board = models.OneToOneField(Board, models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_try", fields=["assignment", "pupil"])]

    def __str__(self) -> str:
        return f"Code try {self.pk}"
