from django.db import models
from django.utils import timezone

from accounts import names

# The member is not told of these.
ABOUT_A_REPORT = models.Q(action__startswith="marked report")


class ModerationEntry(models.Model):
    """A trigger refuses to change or delete one, so it names people and points at nobody."""

    created_at = models.DateTimeField("time", default=timezone.now)
    moderator = models.CharField(max_length=names.LONGEST)
    target_id = models.BigIntegerField(null=True, blank=True, db_index=True)
    target_name = models.CharField("member", max_length=names.LONGEST, blank=True)
    action = models.CharField(max_length=40)
    reason = models.TextField()
    detail = models.TextField(blank=True)

    class Meta:
        app_label = "accounts"  # As released: it names the table, rights and admin pages.
        ordering = ["-pk"]
        verbose_name = "log entry"
        verbose_name_plural = "moderation log"

    def __str__(self) -> str:
        return f"{self.moderator} {self.action}"
