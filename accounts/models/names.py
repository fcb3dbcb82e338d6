from django.db import models
from django.utils import timezone

from accounts import names
from accounts.models.users import User


class EarlierName(models.Model):
    """A name that a member had. One that a moderator reset is never free, and leads nowhere."""

    user = models.ForeignKey(User, models.CASCADE, related_name="earlier_names")
    name = models.CharField(max_length=names.LONGEST)
    skeleton = models.CharField(max_length=names.LONGEST_SKELETON, db_index=True)
    was_reset = models.BooleanField(default=False)
    ended_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name


class ListedWord(models.Model):
    """A word that a moderator has refused or allowed in names, beside the built-in lists."""

    word = models.CharField(max_length=30, unique=True)
    is_allowed = models.BooleanField()

    class Meta:
        ordering = ["word"]
        verbose_name = "word in names"
        verbose_name_plural = "words in names"

    def __str__(self) -> str:
        return self.word
