import uuid
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player
from games.boards.models import Board
from games.engine import rules
from games.puzzles.generator import GRADES, PuzzleSpec

CLEAN_TO_RISE, MISSES_TO_FALL = 3, 2


class Ladder(models.Model):
    """The grade that a player is given unless they pick one."""

    player = models.OneToOneField(Player, models.CASCADE)
    grade = models.PositiveSmallIntegerField(default=1)
    run = models.SmallIntegerField(default=0, help_text="Clean solves in a row; below 0, misses.")

    def __str__(self) -> str:
        return f"Grade {self.grade}"

    def move_to(self, grade: int) -> None:
        if grade != self.grade and grade in GRADES:
            self.grade, self.run = grade, 0

    def count_clean_solve(self) -> None:
        self.run = min(max(self.run, 0) + 1, CLEAN_TO_RISE)
        if self.run == CLEAN_TO_RISE:
            self.move_to(self.grade + 1)

    def count_miss(self) -> None:
        self.run = max(min(self.run, 0) - 1, -MISSES_TO_FALL)
        if self.run == -MISSES_TO_FALL:
            self.move_to(self.grade - 1)

    def count_hint(self) -> None:
        self.run = min(self.run, 0)


class Rush(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="rushes")
    started_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="A wrong answer brings it nearer.")
    solved = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Rush {self.pk}"

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()


class Puzzle(models.Model):
    """It changes only while its player is locked, and leaves the server only as a `PuzzleOut`."""

    class Kind(models.TextChoices):
        LADDER = "ladder"
        DAILY = "daily"
        RUSH = "rush"
        OWN = "own"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzles", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    grade = models.PositiveSmallIntegerField()
    colours = models.PositiveSmallIntegerField()
    repeats = models.BooleanField(default=True)
    secret = models.CharField(max_length=6)
    guesses = models.JSONField()
    line = models.CharField(
        max_length=50, blank=True, help_text="Of the bank, if it is from there."
    )
    date = models.DateField(null=True, blank=True, db_index=True)
    rush = models.ForeignKey(Rush, models.CASCADE, null=True, blank=True, related_name="puzzles")
    board = models.ForeignKey(Board, models.SET_NULL, null=True, blank=True, related_name="+")
    hints = models.PositiveSmallIntegerField(default=0)
    wrong_answers = models.PositiveIntegerField(default=0)
    last_answer = models.CharField(max_length=6, blank=True, help_text="Its repeat is not counted.")
    created_at = models.DateTimeField(default=timezone.now)
    solved_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_puzzle_per_date", fields=["player", "date"]),
            models.UniqueConstraint(
                name="one_open_puzzle_per_grade",
                fields=["player", "grade"],
                condition=Q(kind="ladder", solved_at=None),
            ),
        ]
        indexes = [models.Index(name="puzzles_by_player", fields=["player", "-created_at"])]

    def __str__(self) -> str:
        return f"Puzzle {self.pk}"

    @cached_property
    def spec(self) -> PuzzleSpec:
        variant = rules.Variant(len(self.secret), self.colours, self.repeats)
        return PuzzleSpec(variant, self.secret, tuple(self.guesses))

    @property
    def is_clean(self) -> bool:
        return not (self.hints or self.wrong_answers)
