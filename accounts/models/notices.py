from dataclasses import dataclass

from django.db import models
from django.db.models import Q

from accounts.models.players import Player
from accounts.models.users import User
from common.text import Text


@dataclass(frozen=True)
class NoticeKind:
    """A kind of notice.

    `wording` may use the notice's values and `%(count)s`. Notices store `name`, so it must never
    change.
    """

    name: str
    wording: Text
    can_wait: bool = False
    """If true, the notice waits for the next page, and open pages are not told of it."""

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.name, self) is not self:
            raise ValueError(f"There is already a kind of notice named {self.name}.")


KINDS: dict[str, NoticeKind] = {}


class Notice(models.Model):
    """A message from the site or a moderator, shown to a player until they dismiss it."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="notices")
    guest = models.ForeignKey(Player, models.CASCADE, null=True, related_name="notices")
    kind = models.CharField(max_length=40, blank=True, db_default="")
    values = models.JSONField(default=dict, db_default={})
    link = models.CharField(max_length=100, blank=True, db_default="")
    text = models.TextField(help_text="In English. It is all that a notice with no kind has.")
    # Unread notices with the same subject are merged into one.
    subject = models.TextField(blank=True, db_default="", help_text="Like ones are told as one.")
    count = models.PositiveIntegerField(db_default=1, help_text="How many things it tells of.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                name="notice_has_one_reader", condition=Q(user=None) ^ Q(guest=None)
            )
        ]

    def __str__(self) -> str:
        """Returns the text in the reader's language."""
        kind = KINDS.get(self.kind)
        return kind.wording % {**self.values, "count": self.count} if kind else self.text
