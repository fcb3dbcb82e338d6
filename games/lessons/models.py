from django.db import models
from django.utils import timezone

from accounts.models import Player


class FinishedLesson(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="lessons", db_index=False)
    slug = models.SlugField(db_index=False)
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_finished_lesson", fields=["player", "slug"])
        ]

    def __str__(self) -> str:
        return self.slug
