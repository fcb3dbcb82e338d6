"""What a member sees of their friends."""

from uuid import UUID

from django.db.models import QuerySet
from django.db.models.functions import Lower
from pydantic import BaseModel, Field

from accounts.access import friends_of
from accounts.models import Block, Friendship, User
from games import days
from games.boards.models import Result
from games.boards.modes import Mode
from social.live import presence
from social.rooms.models import Seat
from social.shared_boards import moves


class DailyScore(BaseModel):
    won: bool
    score: int


class Friend(BaseModel):
    name: str
    animal: str | None = Field(description="An emoji.")
    online: bool
    shared_board: UUID | None = Field(description="The room they are hosting, if any.")
    daily: DailyScore | None = Field(description="Null until they finish today's daily.")


class FriendLists(BaseModel):
    friends: list[Friend]
    incoming: list[str]
    outgoing: list[str]
    blocked: list[str]


def friends_today(user: User) -> list[Friend]:
    friends = list(friends_of(user).select_related("player").order_by(Lower("username")))
    dailies = Result.objects.filter(
        mode=Mode.DAILY, voided=False, set_aside=False, date=days.today(), player__user__in=friends
    )
    scores = {
        user_id: DailyScore(won=won, score=score)
        for user_id, won, score in dailies.values_list("player__user", "won", "score")
    }
    hosting = moves.hosted_by(friends)
    shut_out = Seat.objects.filter(player__user=user, state=Seat.State.REMOVED).values("room")
    boards = dict(hosting.exclude(pk__in=shut_out).values_list("seats__player__user", "pk"))
    return [
        Friend(
            name=friend.username,
            animal=friend.player.animal if hasattr(friend, "player") else None,
            online=presence.is_recent(friend.seen_at, presence.ON_SITE),
            shared_board=boards.get(friend.pk),
            daily=scores.get(friend.pk),
        )
        for friend in friends
    ]


def lists_of(user: User) -> FriendLists:
    waiting = Friendship.objects.waiting()
    return FriendLists(
        friends=friends_today(user),
        incoming=_names(waiting.filter(receiver=user), "sender"),
        outgoing=_names(waiting.filter(sender=user), "receiver"),
        blocked=_names(Block.objects.filter(blocker=user), "blocked"),
    )


def _names(links: QuerySet[Friendship] | QuerySet[Block], end: str) -> list[str]:
    return list(links.order_by("-created_at").values_list(f"{end}__username", flat=True))
