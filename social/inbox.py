"""What is waiting for a member's answer."""

from collections.abc import Collection
from uuid import UUID

from pydantic import BaseModel, Field

from accounts.models import Friendship, Notice, User
from social import presence
from social.models import Invitation


class InvitationOut(BaseModel):
    id: int
    room: UUID
    kind: str
    difficulty: str
    sender: str


class Inbox(BaseModel):
    requests: list[str]
    invitations: list[InvitationOut]
    notices: list[int] = Field(description="Unread words from a moderator, shown on any page.")


def inboxes_of(user_ids: Collection[int]) -> dict[int, Inbox]:
    inboxes = {pk: Inbox(requests=[], invitations=[], notices=[]) for pk in user_ids}
    requests = Friendship.objects.waiting().filter(receiver__in=user_ids).order_by("-created_at")
    for receiver, name in requests.values_list("receiver", "sender__username"):
        inboxes[receiver].requests.append(name)
    for receiver, notice in Notice.objects.filter(user__in=user_ids).values_list("user", "pk"):
        inboxes[receiver].notices.append(notice)
    invitations = Invitation.objects.filter(receiver__in=user_ids).select_related("room", "sender")
    for invitation in invitations.order_by("-pk"):
        inboxes[invitation.receiver_id].invitations.append(
            InvitationOut(
                id=invitation.pk,
                room=invitation.room_id,
                kind=invitation.room.kind,
                difficulty=invitation.room.difficulty,
                sender=invitation.sender.username,
            )
        )
    return inboxes


def inbox_of(user: User) -> Inbox:
    return inboxes_of([user.pk])[user.pk]


def look(user_ids: Collection[int]) -> dict[int, Inbox]:
    """Counts as being online."""
    presence.see_on_site(user_ids)
    return inboxes_of(user_ids)
