import secrets
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Notice, Player

DAILY = "daily"
"""The daily reminder's switch. Each of the others is a `Category` of notice."""


def new_token() -> str:
    return secrets.token_urlsafe(24)


class SigningKey(models.Model):
    """The key by which push services know the site. Being in the database, it is in backups."""

    private_pem = models.TextField()
    public_key = models.CharField(max_length=87, help_text="As a browser takes it.")

    def __str__(self) -> str:
        return self.public_key


class Subscriber(models.Model):
    """What a player wants to be told of, and when. It holds for all their browsers."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    switches = models.JSONField(default=list, help_text="The names of those that are on.")
    time_zone = models.CharField(max_length=64, default="Asia/Kolkata")
    language = models.CharField(max_length=10)
    site = models.CharField(max_length=300, help_text="The origin at which they use the site.")
    reminder_hour = models.PositiveSmallIntegerField(default=18)
    remind_at = models.DateTimeField(null=True, db_index=True)
    by_email = models.BooleanField(default=False)
    mailed_on = models.DateField(null=True, help_text="In their own time zone.")
    # It is not a signature, so that links in old mail outlive a change of the secret key.
    unsubscribe_token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return str(self.player_id)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Subscription(models.Model):
    """One browser's address at its push service. It lasts as long as that browser's session."""

    subscriber = models.ForeignKey(Subscriber, models.CASCADE, related_name="subscriptions")
    session_key = models.CharField(max_length=40, db_index=True)
    endpoint = models.CharField(max_length=2000, unique=True)
    service = models.CharField(max_length=300, help_text="The endpoint's host, and any port.")
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    device = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    paused_until = models.DateTimeField(
        null=True, help_text="A worker is sending to it, or its service said to wait."
    )
    unreachable_at = models.DateTimeField(null=True, db_index=True)
    failures = models.PositiveIntegerField(default=0, help_text="In a row.")
    counted_on = models.DateField(null=True)
    count = models.PositiveSmallIntegerField(default=0, help_text="Messages sent on that day.")

    def __str__(self) -> str:
        return self.service


class Delivery(models.Model):
    """A notice or a daily reminder that is yet to go to one browser, or else by e-mail.

    It is written within a player's move. Its keys have no constraints, so that the move never
    waits or fails for a row that is being deleted. A delivery that is left behind just expires.
    """

    subscriber = models.ForeignKey(Subscriber, models.CASCADE, db_constraint=False)
    subscription = models.ForeignKey(Subscription, models.CASCADE, null=True, db_constraint=False)
    notice = models.ForeignKey(
        Notice, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    is_reminder = models.BooleanField(default=False)
    due_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [
            models.Index(
                "is_reminder", "due_at", name="pushes_in_order", condition=~Q(subscription=None)
            ),
            models.Index("due_at", name="emails_in_order", condition=Q(subscription=None)),
        ]

    def __str__(self) -> str:
        return f"Due at {self.due_at}"
