from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import FORMER_PLAYER, User


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        """A suspension ends by the clock, some minutes before a job closes its appeal."""
        in_time = ~Q(reason=Report.Reason.APPEAL) | Q(target__suspended_until__gt=timezone.now())
        return self.filter(in_time, status=Report.Status.OPEN)

    def for_eyes_of(self, viewer: User) -> "ReportQuerySet":
        """A moderator must not learn who reported them or their colleagues."""
        return self if viewer.is_superuser else self.exclude(target__is_staff=True)


class Report(models.Model):
    """A member's complaint or appeal, or a flag. An open complaint outlives both accounts."""

    class Reason(models.TextChoices):
        NAME = "name", _("Their name")
        CHEATING = "cheating", _("Cheating")
        HARASSMENT = "harassment", _("Harassment")
        APPEAL = "appeal", _("Appeal")

    COMPLAINTS = [Reason.NAME, Reason.CHEATING, Reason.HARASSMENT]

    class Plea(models.TextChoices):
        INNOCENT = "innocent", _("I did not do this.")
        SOMEBODY_ELSE = "not_me", _("Somebody else used my account.")
        UNAWARE = "unaware", _("I did not know that it was against the rules.")
        SORRY = "sorry", _("I am sorry, and I will not do it again.")
        TOO_LONG = "too_long", _("The suspension is too long for what I did.")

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
    evidence = models.TextField(blank=True)
    plea = models.CharField(max_length=8, choices=Plea, blank=True, default="", db_default="")
    suspension = models.BigIntegerField(
        null=True, blank=True, help_text="The log entry that an appeal is against."
    )
    decision = models.JSONField(null=True, blank=True, help_text="What undoing its verdict needs.")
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
            models.UniqueConstraint(
                name="one_appeal",
                fields=["target", "suspension"],
                condition=Q(suspension__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.about}: {self.reason}"

    @property
    def about(self) -> str:
        return self.target.username if self.target else f"{self.former_target} (deleted)"

    @property
    def source(self) -> str:
        if self.reason == self.Reason.APPEAL:
            return self.about
        return "an automatic flag" if self.automatic else str(self.reporter or FORMER_PLAYER)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    def alike(self) -> ReportQuerySet:
        """Those about the same member for the same reason, this one included."""
        return Report.objects.filter(
            target=self.target_id, former_target=self.former_target, reason=self.reason
        )
