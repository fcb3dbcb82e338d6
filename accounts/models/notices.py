from django.db import models

from accounts.models.users import User


class Notice(models.Model):
    """The site's or a moderator's word to a member, kept until they dismiss it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    subject = models.TextField(blank=True, db_default="", help_text="Like ones are told as one.")
    count = models.PositiveIntegerField(db_default=1, help_text="How many things it tells of.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
