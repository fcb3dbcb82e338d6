from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from accounts.models.users import User


class FriendshipQuerySet(models.QuerySet["Friendship"]):
    def between(self, one: User, other: User) -> "FriendshipQuerySet":
        return self.filter(Q(sender=one, receiver=other) | Q(sender=other, receiver=one))

    def accepted(self) -> "FriendshipQuerySet":
        return self.filter(accepted_at__isnull=False)

    def waiting(self) -> "FriendshipQuerySet":
        return self.filter(accepted_at=None)


class Friendship(models.Model):
    """It is a friend request until `accepted_at` is set."""

    sender = models.ForeignKey(User, models.CASCADE, related_name="+")
    receiver = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    accepted_at = models.DateTimeField(null=True, blank=True)

    objects = FriendshipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Least("sender", "receiver"),
                Greatest("sender", "receiver"),
                name="one_friendship_per_pair",
            ),
            models.CheckConstraint(name="no_friend_of_oneself", condition=~Q(sender=F("receiver"))),
        ]

    def __str__(self) -> str:
        return f"{self.sender} and {self.receiver}"


class BlockQuerySet(models.QuerySet["Block"]):
    def between(self, one: User, other: User) -> "BlockQuerySet":
        return self.filter(Q(blocker=one, blocked=other) | Q(blocker=other, blocked=one))


class Block(models.Model):
    """Each direction has its own row, so that lifting your block never lifts theirs."""

    blocker = models.ForeignKey(User, models.CASCADE, related_name="+")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_block_each_way", fields=["blocker", "blocked"]),
            models.CheckConstraint(name="no_block_of_oneself", condition=~Q(blocker=F("blocked"))),
        ]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
