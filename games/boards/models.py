import uuid
from functools import cached_property

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from games import days, words
from games.boards import modes
from games.boards.modes import COUNTED_MODES, PRIVATE_MODES, RANKED_MODES, Mode
from games.engine import rules
from games.engine.solver.position import Position, Row

CODE_PATTERN = r"^[1-8]{3,6}$"
DIFFICULTY_CHOICES = words.level_names
# A round that was set aside may never have finished.
ENDED_AT = Coalesce("finished_at", "started_at")


class Status(models.TextChoices):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class BoardQuerySet(models.QuerySet["Board"]):
    def playing(self) -> "BoardQuerySet":
        return self.counted().filter(status=Status.PLAYING)

    def counted(self) -> "BoardQuerySet":
        return self.filter(set_aside=False)

    def begun_dailies(self) -> "BoardQuerySet":
        return self.playing().filter(mode=Mode.DAILY, started_at__isnull=False)

    def overdue_dailies(self) -> "BoardQuerySet":
        return self.begun_dailies().filter(date__lt=days.oldest_open_date())

    def open_unlimited(self) -> "BoardQuerySet":
        return self.playing().filter(mode=Mode.UNLIMITED)

    def locked(self) -> "BoardQuerySet":
        return self.select_for_update(no_key=True, of=["self"])

    def lock_private(self, pk: uuid.UUID, player: Player) -> "Board | None":
        """Locks a solo board and loads its rows.

        This is plain SQL because building these two queries in the ORM would add about 8% to a
        guess.
        """
        lock = """
            SELECT * FROM games_board WHERE id = %s AND player_id = %s AND mode = ANY(%s)
            FOR NO KEY UPDATE
        """
        rows = "SELECT * FROM games_guess WHERE board_id = %s ORDER BY turn"
        board = next(iter(self.raw(lock, [pk, player.pk, list(map(str, PRIVATE_MODES))])), None)
        if board:
            board.rows = list(Guess.objects.raw(rows, [pk]))
        return board


class Board(models.Model):
    """One secret and the guesses at it. It leaves the server only as a `BoardOut`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(
        Player, models.CASCADE, null=True, blank=True, related_name="boards", db_index=False
    )
    mode = models.CharField(max_length=10, choices=modes.choices)
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES)
    date = models.DateField(null=True, blank=True, help_text="Whose daily code this is.")
    secret = models.CharField(max_length=6)
    status = models.CharField(max_length=7, choices=Status, default=Status.PLAYING)
    assisted = models.BooleanField(default=False)
    assisted_from_start = models.BooleanField(default=False, db_default=False)
    merged = models.BooleanField(default=False, help_text="Added from a guest, so never ranked.")
    set_aside = models.BooleanField(
        default=False, db_default=False, help_text="It clashed in a merge, so it is only history."
    )
    sealed = models.BooleanField(
        default=False, db_default=False, help_text="Others are still playing its code."
    )
    given_rows = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="How many it began with, copied from another round."
    )
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True, help_text="When the clock started.")
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = BoardQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_board_per_date", fields=["player", "date"], condition=Q(set_aside=False)
            ),
            models.UniqueConstraint(
                name="one_open_unlimited_per_difficulty",
                fields=["player", "difficulty"],
                condition=Q(mode=Mode.UNLIMITED, status=Status.PLAYING, set_aside=False),
            ),
            models.CheckConstraint(
                name="daily_board_has_date", condition=~Q(mode=Mode.DAILY, date=None)
            ),
            models.CheckConstraint(
                name="only_shared_and_bots_boards_have_no_player",
                condition=Q(player__isnull=False) | Q(mode__in=[Mode.COOP, Mode.RACE]),
            ),
            models.CheckConstraint(
                name="board_secret_is_code", condition=Q(secret__regex=CODE_PATTERN)
            ),
            models.CheckConstraint(
                name="board_is_playing_until_finished",
                condition=Q(status=Status.PLAYING, finished_at__isnull=True)
                | Q(status__in=[Status.WON, Status.LOST], finished_at__isnull=False),
            ),
        ]
        indexes = [
            models.Index(
                name="begun_dailies",
                fields=["date"],
                condition=Q(mode=Mode.DAILY, status=Status.PLAYING, started_at__isnull=False),
            ),
            models.Index(F("player"), ENDED_AT.desc(), name="boards_by_end"),
            models.Index(name="boards_by_start", fields=["player", "created_at"]),
            models.Index(name="merged_boards", fields=["player"], condition=Q(merged=True)),
        ]

    def __str__(self) -> str:
        return f"{self.get_mode_display()} board {self.pk}"

    @property
    def level(self) -> rules.Level:
        return rules.LEVELS[self.difficulty]

    @property
    def variant(self) -> rules.Variant:
        return self.level.variant

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def shows_secret(self) -> bool:
        """A lost board that is sealed hides it, or a player could give up and tell the others."""
        return self.status == Status.WON or (self.is_over and not self.sealed)

    @property
    def is_played_out(self) -> bool:
        return self.status == Status.WON or len(self.rows) == self.variant.max_guesses

    @cached_property
    def rows(self) -> list["Guess"]:
        return list(self.guesses.all())

    @property
    def clues(self) -> list[Row]:
        """The guesses with their clues, which is all that the solver is ever given."""
        return [(row.code, rules.Clue(row.exact, row.misplaced)) for row in self.rows]

    @property
    def codes_left(self) -> int:
        return len(Position.on(self.variant, self.clues))

    @property
    def counts_in_statistics(self) -> bool:
        return self.mode in COUNTED_MODES and not (self.set_aside or self.level.is_custom)

    @property
    def can_rank(self) -> bool:
        """After a hint midway it ranks with 0 points, or players could hide a bad round so."""
        return self.mode in RANKED_MODES and not (
            self.merged or self.assisted_from_start or self.level.is_custom
        )

    @property
    def seconds(self) -> int:
        if self.started_at is None:
            return 0
        end = self.finished_at or timezone.now()
        return max(0, int((end - self.started_at).total_seconds()))

    @property
    def score(self) -> int:
        return self.variant.score(won=self.status == Status.WON, guesses=len(self.rows))

    @property
    def points(self) -> int:
        if self.status != Status.WON or self.assisted:
            return 0
        return self.level.points(guesses=len(self.rows), seconds=self.seconds)


class Guess(models.Model):
    # The unique constraint below already indexes the board.
    board = models.ForeignKey(Board, models.CASCADE, related_name="guesses", db_index=False)
    turn = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=6)
    exact = models.PositiveSmallIntegerField()
    misplaced = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="guesses", db_index=False
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["turn"]
        verbose_name_plural = "guesses"
        constraints = [
            models.UniqueConstraint(name="one_guess_per_turn", fields=["board", "turn"]),
            models.CheckConstraint(name="guess_turn_from_one", condition=Q(turn__gte=1)),
            models.CheckConstraint(name="guess_is_code", condition=Q(code__regex=CODE_PATTERN)),
        ]
        indexes = [models.Index(name="guesses_by_player", fields=["player", "created_at"])]

    def __str__(self) -> str:
        return f"Guess {self.turn}"


class Result(models.Model):
    """A finished round, flat enough for statistics to need no join."""

    board = models.OneToOneField(Board, on_delete=models.CASCADE)
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    mode = models.CharField(max_length=10, choices=modes.choices)
    difficulty = models.CharField(max_length=6, choices=DIFFICULTY_CHOICES)
    date = models.DateField(null=True, blank=True)
    won = models.BooleanField()
    score = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()
    seconds = models.PositiveIntegerField()
    assisted = models.BooleanField(default=False)
    ranked = models.BooleanField()
    voided = models.BooleanField(default=False, help_text="By a moderator. It counts nowhere.")
    # A ranked result that a merge sets aside stays ranked, or merging would erase a bad round.
    set_aside = models.BooleanField(
        default=False, db_default=False, help_text="Out of the statistics. It may still rank."
    )
    finished_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="only_unassisted_wins_earn_points",
                condition=Q(points=0) | Q(won=True, assisted=False),
            ),
            models.CheckConstraint(
                name="only_daily_and_unlimited_rank",
                condition=Q(ranked=False) | Q(mode__in=RANKED_MODES),
            ),
        ]
        indexes = [
            models.Index(F("player"), F("finished_at").desc(), name="results_by_player"),
            models.Index(name="results_in_order", fields=["player", "id"]),
            models.Index(
                name="dated_results", fields=["player", "date"], condition=Q(date__isnull=False)
            ),
            models.Index(name="dailies_by_date", fields=["date"], condition=Q(mode=Mode.DAILY)),
        ]

    def __str__(self) -> str:
        return f"Result {self.pk} of {self.player}"


class Handover(models.Model):
    """A merge whose older rounds are still being moved, by the job that purges guests."""

    guest = models.OneToOneField(Player, models.CASCADE, related_name="+")
    member = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Handover {self.pk}"
