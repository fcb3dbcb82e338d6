from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.players import Player
from accounts.models.users import User
from common.text import Text

SENDER = "{sender}"


class Category(models.TextChoices):
    """A notice with a category goes to the inbox. It is about another player, or alerts staff.

    Each has a switch for notifications, under its label. A function between the value and the
    label says who gets that switch. It is given the member, or None for a guest.
    """

    TURN = "turn", _("It is my turn")
    INVITATION = "invitation", lambda user: user is not None, _("I get an invitation or a request")
    RESULT = "result", _("There is a result against a friend")
    SET_WORK = "set_work", lambda user: bool(user and user.is_pupil), _("Work is set")
    REPORT = "report", lambda user: bool(user and user.is_staff), _("A report comes in")
    FAULT = "fault", lambda user: bool(user and user.is_staff), _("The site has a fault")

    concerns: Callable[[User | None], bool]

    def __new__(cls, value: str, concerns: Callable[[User | None], bool] = lambda _: True) -> Self:
        category = str.__new__(cls, value)
        category._value_, category.concerns = value, concerns
        return category


def category_choices() -> list[tuple[str, str]]:
    """This is a function so that a new category needs no migration."""
    return [(value, value) for value in Category.values]


@dataclass(frozen=True)
class NoticeKind:
    """A kind of notice.

    `wording` may use the notice's values, `%(count)s` and `{sender}`. It must hold no code or clue.
    Notices store `name`, so it must never change.
    """

    name: str
    wording: Text
    category: Category | None = None
    can_wait: bool = False
    """If true, the notice waits for the next page, and open pages are not told of it."""

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.name, self) is not self:
            raise ValueError(f"There is already a kind of notice named {self.name}.")


KINDS: dict[str, NoticeKind] = {}
TO_DO = [Category.TURN, Category.INVITATION]


class NoticeQuerySet(models.QuerySet["Notice"]):
    def for_reader(self, reader: User | Player | None) -> "NoticeQuerySet":
        if isinstance(reader, Player):
            return self.filter(user=reader.user_id) if reader.user_id else self.filter(guest=reader)
        return self.filter(user=reader) if reader else self.none()

    def from_the_site(self) -> "NoticeQuerySet":
        return self.filter(category="")

    def in_inbox(self) -> "NoticeQuerySet":
        """A notice that asks for something is deleted once that is done, or no longer possible."""
        return self.exclude(category="").exclude(expires_at__lte=timezone.now())

    def unseen(self) -> "NoticeQuerySet":
        return self.in_inbox().filter(seen_at=None)

    def on_badge(self) -> "NoticeQuerySet":
        return self.in_inbox().filter(Q(seen_at=None) | Q(category__in=TO_DO))


class Notice(models.Model):
    """A line in a player's inbox, or a message from the site that stays until it is dismissed."""

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="notices")
    guest = models.ForeignKey(Player, models.CASCADE, null=True, related_name="notices")
    sender = models.ForeignKey(Player, models.CASCADE, null=True, related_name="sent_notices")
    kind = models.CharField(max_length=40, blank=True, db_default="")
    category = models.CharField(max_length=10, choices=category_choices, blank=True, db_default="")
    values = models.JSONField(default=dict, db_default={})
    link = models.CharField(max_length=100, blank=True, db_default="", db_index=True)
    text = models.TextField(help_text="In English. It is all that a notice with no kind has.")
    # Unread notices with the same subject are merged into one.
    subject = models.TextField(blank=True, db_default="", help_text="Like ones are told as one.")
    count = models.PositiveIntegerField(db_default=1, help_text="How many things it tells of.")
    created_at = models.DateTimeField(default=timezone.now, db_default=Now())
    seen_at = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True, db_index=True)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                name="notice_has_one_reader", condition=Q(user=None) ^ Q(guest=None)
            )
        ]

    def __str__(self) -> str:
        """Returns the text in the reader's language. The sender has the name that they have now."""
        return self.wording.replace(SENDER, self.sender.name) if self.sender else self.wording

    @property
    def wording(self) -> str:
        kind = KINDS.get(self.kind)
        return kind.wording % {**self.values, "count": self.count} if kind else self.text

    @property
    def is_on_badge(self) -> bool:
        return self.seen_at is None or self.category in TO_DO
