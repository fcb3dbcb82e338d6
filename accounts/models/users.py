from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Upper
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
LONGEST_PUPIL_NAME = 50
NAME_HELD_FOR = timedelta(days=90)


def validate_distinct(name: str) -> None:
    twin = User.objects.filter(skeleton=names.skeleton(name)).exclude(username=name).first()
    if User.objects.holding(name).exists() or (
        twin and names.spelling(twin.username) == names.spelling(name)
    ):
        raise ValidationError(_("That name is taken."))
    if twin:
        raise ValidationError(_("That name looks too much like another player's."))


class Members(UserManager["User"]):
    def named(self, name: str) -> "User | None":
        """Finds a member by a tidied name, ignoring case and joiners."""
        alike = self.filter(Q(username__iexact=name) | Q(skeleton=names.skeleton(name)))
        meant = names.spelling(name)
        return next((user for user in alike if names.spelling(user.username) == meant), None)

    def once_named(self, name: str) -> "User | None":
        """Finds the member who had this name, for as long as it is held for them."""
        meant = names.spelling(name)
        holders = self.holding(name).annotate(held=F("earlier_names__name"))
        return next((user for user in holders if names.spelling(user.held) == meant), None)

    def holding(self, name: str) -> models.QuerySet["User"]:
        """The members with an earlier name like this one, which nobody else may take."""
        is_recent = Q(earlier_names__ended_at__gt=timezone.now() - NAME_HELD_FOR)
        return self.filter(
            is_recent | Q(earlier_names__was_reset=True),
            earlier_names__skeleton=names.skeleton(name),
        )

    def admitted(self) -> models.QuerySet["User"]:
        return self.filter(is_active=True).exclude(suspended_until__gt=timezone.now())

    def locked(self) -> models.QuerySet["User"]:
        return self.select_for_update(no_key=True).order_by("pk")


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("username"),
        max_length=names.LONGEST,
        unique=True,
        validators=[names.validate_username, validate_distinct],
        error_messages={"unique": _("That name is taken.")},
    )
    skeleton = models.CharField(
        max_length=names.LONGEST_SKELETON,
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
    warning = models.TextField(blank=True, default="", db_default="")
    """A moderator's reason, until the member has acknowledged it."""
    former_name = models.CharField(max_length=names.LONGEST, blank=True)
    """The name that a moderator reset, until the member has chosen another."""
    pupil_name = models.CharField(
        max_length=LONGEST_PUPIL_NAME,
        blank=True,
        default="",
        db_default="",
        help_text="Only a pupil has one. It is shown inside their class, and nowhere else.",
    )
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
    def is_pupil(self) -> bool:
        return bool(self.pupil_name)

    @property
    def name_in_club(self) -> str:
        """Only for pages and rooms that nobody outside a pupil's class can open."""
        return self.pupil_name or self.username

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
