from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import FORMER_PLAYER, Club, Player, User
from accounts.models.clubs import LONGEST_CLUB_NAME

# A member is not shown the log entries that match this.
ABOUT_A_REPORT = models.Q(action__startswith="marked report")


class ModerationEntry(models.Model):
    """A trigger forbids changing or deleting one, so it holds names and not foreign keys."""

    created_at = models.DateTimeField("time", default=timezone.now)
    moderator = models.CharField(max_length=names.LONGEST)
    target_id = models.BigIntegerField(null=True, blank=True, db_index=True)
    target_name = models.CharField("member", max_length=names.LONGEST, blank=True)
    action = models.CharField(max_length=40)
    reason = models.TextField()
    detail = models.TextField(blank=True)

    class Meta:
        # Its table, permissions and admin URLs were released under this label.
        app_label = "accounts"
        ordering = ["-pk"]
        verbose_name = "log entry"
        verbose_name_plural = "moderation log"

    def __str__(self) -> str:
        return f"{self.moderator} {self.action}"


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> "ReportQuerySet":
        """Leaves out an appeal whose suspension has run out, before a job has closed it."""
        in_time = ~Q(reason=Report.Reason.APPEAL) | Q(target__suspended_until__gt=timezone.now())
        return self.filter(in_time, status=Report.Status.OPEN)

    def for_eyes_of(self, viewer: User) -> "ReportQuerySet":
        """A moderator must not learn who reported them or their colleagues."""
        return self if viewer.is_superuser else self.exclude(target__is_staff=True)


class Report(models.Model):
    """A player's complaint or appeal, or a flag. An open complaint outlives both accounts."""

    class Reason(models.TextChoices):
        NAME = "name", _("Their name")
        CHEATING = "cheating", _("Cheating")
        HARASSMENT = "harassment", _("Harassment")
        APPEAL = "appeal", _("Appeal")
        CLUB = "club name", _("A club’s name")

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
    by_guest = models.BooleanField(default=False, db_default=False)
    target = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(
        max_length=LONGEST_CLUB_NAME, blank=True, db_default="", help_text="The one reported."
    )
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, blank=True, help_text="Then the target is its owner."
    )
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
        # Its table, permissions and admin URLs were released under this label.
        app_label = "social"
        constraints = [
            models.UniqueConstraint(
                name="one_open_report",
                fields=["reporter", "target", "reason"],
                condition=Q(status="open", club=None),
            ),
            models.UniqueConstraint(
                name="one_open_club_report", fields=["reporter", "club"], condition=Q(status="open")
            ),
            models.UniqueConstraint(
                name="one_open_flag",
                fields=["target", "reason", "name"],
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
        if self.by_guest:
            return "a guest" if self.times == 1 else "guests"
        return "an automatic flag" if self.automatic else str(self.reporter or FORMER_PLAYER)

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    def alike(self) -> ReportQuerySet:
        """Returns the reports about the same member for the same reason, this one included."""
        if self.club_id:
            return Report.objects.filter(club=self.club_id)
        return Report.objects.filter(
            target=self.target_id, former_target=self.former_target, reason=self.reason
        )


DAYS_KEPT = 30


class Contact(models.Model):
    """How often one player sent another the same thing, in one room on one day."""

    class Kind(models.TextChoices):
        ROOM = "room", "shared the room"
        REACTION = "reaction"
        PHRASE = "phrase"
        POINT = "point"
        INVITATION = "invitation"
        REQUEST = "request"
        MATCH = "match"
        CHALLENGE = "challenge"

    # The unique constraint below already indexes the sender.
    sender = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    receiver = models.ForeignKey(Player, models.CASCADE, related_name="+")
    day = models.DateField(db_index=True)
    room = models.CharField(max_length=40, blank=True, help_text="Its name, which outlives it.")
    kind = models.CharField(max_length=10, choices=Kind)
    what = models.CharField(max_length=20, blank=True, help_text="An emoji, or a phrase's key.")
    times = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_count_of_a_contact",
                fields=["sender", "receiver", "day", "room", "kind", "what"],
            )
        ]

    def __str__(self) -> str:
        return f"Contact {self.pk}"


class Tally(models.Model):
    """How much was played in a day or a week. It holds counts, and nothing about any one player."""

    class Span(models.IntegerChoices):
        DAY = 1
        WEEK = 7

    start = models.DateField(help_text="In India Standard Time.")
    span = models.PositiveSmallIntegerField(choices=Span)
    players = models.PositiveIntegerField()
    returning = models.PositiveIntegerField(help_text="Those who had played before it began.")
    sign_ups = models.PositiveIntegerField()
    rounds = models.JSONField(help_text="By mode.")
    counted_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_tally", fields=["start", "span"])]

    def __str__(self) -> str:
        return f"{self.get_span_display()} of {self.start}"


class MailFailure(models.Model):
    """It has one row while mail is failing, and none once a mail is sent."""

    since = models.DateTimeField()
    latest_at = models.DateTimeField()
    times = models.PositiveIntegerField(default=1)
    error = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.error


class Fault(models.Model):
    """Something on the admin's front page that needs attention, so that staff are told once."""

    subject = models.CharField(primary_key=True, max_length=40)
    since = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    is_told = models.BooleanField(default=False)
    is_mailed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.subject


LONGEST_ANNOUNCEMENT = 200


class Announcement(models.Model):
    """The host's words to everybody, for a time. No two are on show at once."""

    texts = models.JSONField(help_text="By language code.")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="announcement_ends_after_it_starts", condition=Q(ends_at__gte=F("starts_at"))
            )
        ]

    def __str__(self) -> str:
        return str(self.texts[settings.LANGUAGE_CODE])

    @property
    def text(self) -> str:
        """Falls back to the site's own language if the reader's was added later."""
        return str(self.texts.get(get_language(), self))

    @property
    def seconds_left(self) -> float:
        return (self.ends_at - timezone.now()).total_seconds()

    @property
    def is_over(self) -> bool:
        return self.ends_at <= max(timezone.now(), self.starts_at)

    @property
    def state(self) -> str:
        if self.is_over:
            return "over"
        return "on show" if self.starts_at <= timezone.now() else "waiting"
