import uuid
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import guest_names, names
from accounts.models.users import User

FORMER_PLAYER = _("a former player")


def guest_expiry() -> datetime:
    """A guest lasts as long as the cookie that leads to them."""
    return timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)


class PlayerQuerySet(models.QuerySet["Player"]):
    def guests(self) -> "PlayerQuerySet":
        return self.filter(guest_expires_at__gte=timezone.now())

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
        """It is safe to show anywhere, so a pupil goes by an animal's name, as a guest does."""
        return self.user.username if self.user and not self.user.is_pupil else self.guest_name

    @property
    def animal(self) -> str | None:
        """An emoji. A member keeps the one that they had, or would have had, as a guest."""
        return guest_names.emoji_of(self.guest_name)
