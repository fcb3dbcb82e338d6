from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import FORMER_PLAYER, User


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        return self.filter(status=Report.Status.OPEN)

    def for_eyes_of(self, viewer: User) -> "ReportQuerySet":
        """A moderator must not learn who reported them or their colleagues."""
        return self if viewer.is_superuser else self.exclude(target__is_staff=True)


class Report(models.Model):
    """A member's complaint, or an automatic flag. An open one outlives both accounts."""

    class Reason(models.TextChoices):
        NAME = "name", _("Their name")
        CHEATING = "cheating", _("Cheating")
        HARASSMENT = "harassment", _("Harassment")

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
        app_label = "social"  # As released: it names the table, rights and admin pages.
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
