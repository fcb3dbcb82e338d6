import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import FORMER_PLAYER, Player, User
from games.boards.models import CODE_PATTERN, DIFFICULTY_CHOICES, Board
from games.engine import rules
from social.rooms.models import CODE_LENGTH, short_code

# It is longer than a room's code, so that the two never clash and it is harder to guess.
JOIN_CODE_LENGTH = CODE_LENGTH + 1


def join_code() -> str:
    return short_code(JOIN_CODE_LENGTH)


class Challenge(models.Model):
    """A code that a player built. Whoever has its link or its join code may try it once."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    join_code = models.CharField(max_length=JOIN_CODE_LENGTH, unique=True, default=join_code)
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="challenges")
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES)
    code = models.CharField(max_length=6)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    sent_to = models.ManyToManyField(User, related_name="+", blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(name="challenge_is_code", condition=Q(code__regex=CODE_PATTERN))
        ]

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])

    @property
    def level(self) -> rules.Level:
        return rules.LEVELS[self.difficulty]

    @property
    def maker_name(self) -> str:
        return self.maker.name if self.maker else str(FORMER_PLAYER)

    def is_by(self, player: Player | None) -> bool:
        return player is not None and player.pk == self.maker_id

    @property
    def has_expired(self) -> bool:
        return self.expires_at <= timezone.now()


class Attempt(models.Model):
    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="attempts", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    board = models.OneToOneField(Board, models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_attempt", fields=["challenge", "player"])]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"
