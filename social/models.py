import secrets
import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts import names
from accounts.models import FORMER_PLAYER, Player, User
from games import rules
from games.models import CODE_PATTERN, DIFFICULTY_CHOICES, Board

# No vowels, so no words, and nothing that is easily misread.
CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ234679"
CODE_LENGTH = 6


def short_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Kind(models.TextChoices):
    RACE = "race", "race"
    COOP = "coop", "shared board"


class Phase(models.TextChoices):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"


class Outcome(models.TextChoices):
    WON = "won"
    LOST = "lost"
    DRAW = "draw"


class RoomQuerySet(models.QuerySet["Room"]):
    def open(self) -> "RoomQuerySet":
        return self.exclude(status=Phase.CLOSED)

    def seating(self, player: Player) -> "RoomQuerySet":
        return self.open().filter(seats__player=player, seats__state=Seat.State.SEATED)

    def shared_boards_hosted_by(self, users: list[User]) -> "RoomQuerySet":
        return self.open().filter(kind=Kind.COOP, seats__host=True, seats__player__user__in=users)

    def locked(self) -> "RoomQuerySet":
        return self.select_for_update(no_key=True, of=["self"]).order_by("pk")


class Room(models.Model):
    """Its lock is taken before any change to it, its seats or its boards."""

    CLOSED_BY_MODERATOR = "moderator"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=short_code)
    kind = models.CharField(max_length=4, choices=Kind)
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES)
    status = models.CharField(max_length=8, choices=Phase, default=Phase.LOBBY)
    version = models.PositiveIntegerField(default=0, help_text="Rises with every change.")
    boards = models.ManyToManyField(Board, related_name="rooms", help_text="Of every round.")
    starts_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="Set while a racer is still playing."
    )
    reason = models.CharField(max_length=16, blank=True, help_text="What decided the race.")
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = RoomQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.pk])

    @property
    def level(self) -> rules.Difficulty:
        return rules.DIFFICULTIES[self.difficulty]

    @property
    def capacity(self) -> int:
        return 2 if self.kind == Kind.RACE else 6


class SeatQuerySet(models.QuerySet["Seat"]):
    def taken(self) -> "SeatQuerySet":
        return self.filter(state=Seat.State.SEATED)


class Seat(models.Model):
    class State(models.TextChoices):
        SEATED = "seated"
        LEFT = "left"
        REMOVED = "removed"

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    state = models.CharField(max_length=7, choices=State, default=State.SEATED)
    host = models.BooleanField(default=False)
    board = models.ForeignKey(Board, models.SET_NULL, null=True, blank=True, related_name="+")
    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)
    timed_out = models.BooleanField(default=False)
    wants_rematch = models.BooleanField(default=False)
    seen_at = models.DateTimeField(null=True, blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_seat_per_player", fields=["room", "player"]),
            models.UniqueConstraint(name="one_host", fields=["room"], condition=Q(host=True)),
        ]

    def __str__(self) -> str:
        return f"Seat {self.pk}"


class Invitation(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="invitations", db_index=False)
    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_invitation", fields=["room", "receiver"])]

    def __str__(self) -> str:
        return f"Invitation {self.pk}"


class RaceRecord(models.Model):
    """One racer's side of a decided race. It outlives the room."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="race_records")
    rival = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    outcome = models.CharField(max_length=4, choices=Outcome)
    decided_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Race record {self.pk}"


class Challenge(models.Model):
    """A code that a player built. Whoever has its id, which is its link, may try it once."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="challenges")
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES)
    code = models.CharField(max_length=6)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(name="challenge_is_code", condition=Q(code__regex=CODE_PATTERN))
        ]

    def __str__(self) -> str:
        return f"Challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])

    @property
    def level(self) -> rules.Difficulty:
        return rules.DIFFICULTIES[self.difficulty]

    @property
    def maker_name(self) -> str:
        return self.maker.name if self.maker else FORMER_PLAYER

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


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(status=Report.Status.OPEN)

    def for_eyes_of(self, viewer: User) -> "ReportQuerySet":
        """A moderator must not learn who reported them or their colleagues."""
        return self if viewer.is_superuser else self.exclude(target__is_staff=True)


class Report(models.Model):
    """A member's complaint, or an automatic flag. An open one outlives both accounts."""

    class Reason(models.TextChoices):
        NAME = "name", "Their name"
        CHEATING = "cheating"
        HARASSMENT = "harassment"

    class Status(models.TextChoices):
        OPEN = "open"
        HANDLED = "handled"
        DISMISSED = "dismissed"

    reporter = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    automatic = models.BooleanField(default=False, db_default=False)
    target = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    former_target = models.CharField(
        max_length=names.LONGEST, blank=True, db_default="", help_text="Their name, once deleted."
    )
    reason = models.CharField(max_length=10, choices=Reason)
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    times = models.PositiveIntegerField(default=1)
    evidence = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_open_report",
                fields=["reporter", "target", "reason"],
                condition=Q(status="open"),
            ),
            models.UniqueConstraint(
                name="one_open_flag",
                fields=["target", "reason"],
                condition=Q(status="open", automatic=True),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.about}: {self.reason}"

    @property
    def about(self) -> str:
        return self.target.username if self.target else f"{self.former_target} (deleted)"

    @property
    def source(self) -> str:
        return "automatic flag" if self.automatic else str(self.reporter or FORMER_PLAYER)
