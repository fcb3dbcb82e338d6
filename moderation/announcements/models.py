from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import get_language

LONGEST = 200


class Announcement(models.Model):
    """The host's words to everybody, for a time. No two are on show at once."""

    english = models.CharField(max_length=LONGEST)
    hindi = models.CharField(max_length=LONGEST)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="announcement_ends_after_it_starts", condition=Q(ends_at__gte=F("starts_at"))
            )
        ]

    def __str__(self) -> str:
        return self.english

    @property
    def text(self) -> str:
        return self.hindi if get_language() == "hi" else self.english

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
