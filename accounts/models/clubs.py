import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import guest_names
from accounts.models.users import User

LONGEST_CLUB_NAME = 40


class Role(models.TextChoices):
    """In a class, the owner and the deputies are its teachers."""

    OWNER = "owner", _("owner")
    DEPUTY = "deputy", _("deputy")
    MEMBER = "member", _("member")
    PUPIL = "pupil", _("pupil")


LEADERS = [Role.OWNER, Role.DEPUTY]


class ClubQuerySet(models.QuerySet["Club"]):
    def of(self, user: User) -> "ClubQuerySet":
        return self.filter(memberships__user=user)

    def locked(self) -> "ClubQuerySet":
        return self.select_for_update(no_key=True, of=["self"]).order_by("pk")


class Club(models.Model):
    """A group with a page and a league. Lock it before any change to it or its memberships."""

    class Kind(models.TextChoices):
        CLUB = "club"
        CLASS = "class"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(max_length=5, choices=Kind)
    name = models.CharField(max_length=LONGEST_CLUB_NAME)
    former_name = models.CharField(
        max_length=LONGEST_CLUB_NAME, blank=True, help_text="Before a moderator reset it."
    )
    animal = models.CharField(max_length=10, help_text="Its name in English.")
    join_code = models.CharField(  # noqa: DJ001
        max_length=8, unique=True, null=True, help_text="A class has none."
    )
    removed = models.ManyToManyField(
        User, related_name="+", help_text="Kept out until the join code is renewed."
    )
    has_league = models.BooleanField(default=True)
    open_week = models.DateField(help_text="The Monday of the first week with no stored league.")
    devices_since = models.DateTimeField(
        default=timezone.now, help_text="A device that was marked earlier is no longer the class's."
    )
    closed = models.BooleanField(default=False, help_text="By a moderator.")
    created_at = models.DateTimeField(default=timezone.now)

    objects = ClubQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("class" if self.is_class else "club", args=[self.pk])

    @property
    def is_class(self) -> bool:
        return self.kind == Club.Kind.CLASS

    @property
    def emoji(self) -> str:
        return guest_names.EMOJI[self.animal]


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=6, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_membership", fields=["club", "user"]),
            models.UniqueConstraint(name="one_owner", fields=["club"], condition=Q(role="owner")),
            models.UniqueConstraint(name="one_class", fields=["user"], condition=Q(role="pupil")),
        ]

    def __str__(self) -> str:
        return f"Membership {self.pk}"

    @property
    def leads(self) -> bool:
        return self.role in LEADERS

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER
