"""What is waiting for a member's answer."""

from uuid import UUID

from pydantic import BaseModel, Field

from accounts.models import Friendship, User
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


def inbox_of(user: User) -> Inbox:
    requests = Friendship.objects.waiting().filter(receiver=user).order_by("-created_at")
    invitations = Invitation.objects.filter(receiver=user).select_related("room", "sender")
    return Inbox(
        requests=list(requests.values_list("sender__username", flat=True)),
        notices=list(user.notices.values_list("pk", flat=True)),
        invitations=[
            InvitationOut(
                id=invitation.pk,
                room=invitation.room_id,
                kind=invitation.room.kind,
                difficulty=invitation.room.difficulty,
                sender=invitation.sender.username,
            )
            for invitation in invitations.order_by("-pk")
        ],
    )


def look(user: User) -> Inbox:
    """Counts as being online."""
    presence.see_on_site(user)
    return inbox_of(user)
