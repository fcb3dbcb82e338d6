import uuid
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar, cast

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least, Upper
from django.urls import reverse
from django.utils import timezone

from accounts import names

FORMER_PLAYER = "a former player"
FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


def validate_distinct(name: str) -> None:
    twin = User.objects.filter(skeleton=names.skeleton(name)).exclude(username=name).first()
    was_reset = User.objects.filter(former_name__iexact=name).exists()
    if was_reset or (twin and twin.username.lower() == name.lower()):
        raise ValidationError("That name is taken.")
    if twin:
        raise ValidationError("That name looks too much like another player's.")


class Members(UserManager["User"]):
    def active_with_player(self, pk: object) -> "User | None":
        """Plain SQL, since every guess runs it and building it would cost more than that."""
        sql = """
            SELECT *, (SELECT id FROM accounts_player WHERE user_id = member.id) AS player_pk
            FROM accounts_user AS member WHERE id = %s AND is_active
        """
        user: Any = next(iter(self.raw(sql, [pk])), None)
        if user and user.player_pk:
            # Its other fields load if they are asked for.
            user.player = Player.from_db(self.db, ["id", "user_id"], [user.player_pk, user.pk])
        return cast("User | None", user)

    def admitted(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True).exclude(suspended_until__gt=timezone.now())

    def locked(self) -> models.QuerySet["User"]:
        return self.select_for_update(no_key=True).order_by("pk")


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        max_length=names.LONGEST,
        unique=True,
        validators=[names.validate_username, validate_distinct],
        error_messages={"unique": "That name is taken."},
    )
    skeleton = models.CharField(
        max_length=names.LONGEST,
        unique=True,
        editable=False,
        help_text="Shared by every name that looks like this one, so only one of them can exist.",
    )

    seen_at = models.DateTimeField(null=True, blank=True, editable=False)
    on_leaderboards = models.BooleanField(default=True, help_text="The member's own choice.")
    barred_from_leaderboards = models.BooleanField(default=False)
    barred_from_social = models.BooleanField(default=False)
    suspended_until = models.DateTimeField(null=True, blank=True)
    suspension_reason = models.TextField(blank=True)
    former_name = models.CharField(max_length=names.LONGEST, blank=True)
    is_demo = models.BooleanField("demo", default=False)

    objects: ClassVar[Members] = Members()

    class Meta:
        verbose_name = "member"
        permissions = [("moderate", "Can moderate members, results, reports and rooms")]
        indexes = [models.Index(Upper("username"), name="username_in_any_case")]

    def save(self, **kwargs: Any) -> None:
        self.skeleton = names.skeleton(self.username)
        super().save(**kwargs)

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def suspension_term(self) -> str:
        until = self.suspended_until
        return f"until {until:%d %B %Y, %H:%M} UTC" if until and until < FOR_GOOD else "for good"

    @property
    def may_socialise(self) -> bool:
        return not (self.barred_from_social or self.is_suspended)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


def guest_expiry() -> datetime:
    """A guest lasts as long as the cookie that leads to them."""
    return timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)


class PlayerQuerySet(models.QuerySet["Player"]):
    def guests(self) -> "PlayerQuerySet":
        return self.filter(user=None)

    def guest(self, pk: str) -> "Player | None":
        sql = "SELECT * FROM accounts_player WHERE id = %s AND user_id IS NULL"
        return next(iter(self.raw(sql, [pk])), None)

    def expired(self) -> "PlayerQuerySet":
        return self.filter(guest_expires_at__lt=timezone.now())

    def locked(self) -> "PlayerQuerySet":
        # A full lock would block the foreign-key check of a guess that holds its board's lock.
        return self.select_for_update(no_key=True, of=["self"]).order_by("pk")


class Player(models.Model):
    """Whoever plays: a guest known by their cookie, or a member."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.CASCADE)
    guest_name = models.CharField(max_length=30, default=names.guest_name)
    guest_expires_at = models.DateTimeField(null=True, blank=True, db_index=True)
    browser = models.CharField(  # noqa: DJ001
        max_length=64, null=True, unique=True, editable=False, help_text="Tells where they began."
    )
    preferences = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="player_is_member_or_guest",
                condition=Q(user__isnull=False, guest_expires_at__isnull=True)
                | Q(user__isnull=True, guest_expires_at__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.username if self.user else self.guest_name


class FriendshipQuerySet(models.QuerySet["Friendship"]):
    def between(self, one: User, other: User) -> "FriendshipQuerySet":
        return self.filter(Q(sender=one, receiver=other) | Q(sender=other, receiver=one))

    def accepted(self) -> "FriendshipQuerySet":
        return self.filter(accepted_at__isnull=False)

    def waiting(self) -> "FriendshipQuerySet":
        return self.filter(accepted_at=None)


class Friendship(models.Model):
    """A request, until it is accepted."""

    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    accepted_at = models.DateTimeField(null=True, blank=True)

    objects = FriendshipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("sender", "receiver"),
                Greatest("sender", "receiver"),
                name="one_friendship_per_pair",
            ),
            models.CheckConstraint(name="no_friend_of_oneself", condition=~Q(sender=F("receiver"))),
        ]

    def __str__(self) -> str:
        return f"{self.sender} and {self.receiver}"


class BlockQuerySet(models.QuerySet["Block"]):
    def between(self, one: User, other: User) -> "BlockQuerySet":
        return self.filter(Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one))


class Block(models.Model):
    """One for each direction, so that lifting yours never lifts theirs."""

    blocker = models.ForeignKey(User, models.CASCADE, related_name="+")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_block_each_way", fields=["blocker", "blocked"]),
            models.CheckConstraint(name="no_block_of_oneself", condition=~Q(blocker=F("blocked"))),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class Notice(models.Model):
    """The site's or a moderator's word to a member, kept until they dismiss it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    subject = models.TextField(blank=True, db_default="", help_text="Like ones are told as one.")
    count = models.PositiveIntegerField(db_default=1, help_text="How many things it tells of.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
