"""A member's inbox: its lines, requests, invitations and notices, and who their friends are."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from pydantic import BaseModel, Field

from accounts.models import Friendship, Notice, User
from accounts.models.notices import KINDS
from games.boards.levels import LevelOut, fields_of
from social.live import presence
from social.rooms.kinds import kind_of
from social.rooms.models import Invitation

NEWS = timedelta(days=7)


class InvitationOut(LevelOut):
    id: int
    room: UUID
    kind: str
    sender: str
    label: str = Field(description="Its kind, in words.")
    text: str = Field(description="A sentence with a place for the `{sender}`.")


class InboxLine(BaseModel):
    id: int
    kind: str
    category: str = Field(description="The name of its switch for notifications.")
    sender: str
    text: str = Field(description="A sentence with a place for the `{sender}`.")
    url: str
    at: datetime
    seen: bool


class Inbox(BaseModel):
    lines: list[InboxLine] = Field(description="Those that the badge counts, the newest first.")
    requests: list[str]
    invitations: list[InvitationOut]
    notices: list[int] = Field(description="Ids of unread notices to announce at once.")
    friends: list[str]
    asked: list[str] = Field(description="Who has not yet answered this member's request.")
    accepted: list[str] = Field(description=f"Who accepted one within {NEWS.days} days.")


def inboxes_of(user_ids: Collection[int]) -> dict[int, Inbox]:
    inboxes = {pk: Inbox(**{name: [] for name in Inbox.model_fields}) for pk in user_ids}
    _add_friendships(inboxes)
    can_wait = [name for name, kind in KINDS.items() if kind.can_wait]
    shown = Notice.objects.from_the_site().exclude(kind__in=can_wait) | Notice.objects.on_badge()
    for notice in shown.filter(user__in=user_ids).select_related("sender__user"):
        assert notice.user_id
        if notice.category:
            inboxes[notice.user_id].lines.insert(0, _line(notice))
        else:
            inboxes[notice.user_id].notices.append(notice.pk)
    invitations = Invitation.objects.filter(receiver__in=user_ids, declined=False)
    for invitation in invitations.select_related("room", "sender").order_by("-pk"):
        inboxes[invitation.receiver_id].invitations.append(
            InvitationOut(
                id=invitation.pk,
                room=invitation.room_id,
                kind=invitation.room.kind,
                **fields_of(invitation.room.level),
                sender=invitation.sender.username,
                label=str(kind_of(invitation.room).label),
                text=str(kind_of(invitation.room).invitation),
            )
        )
    return inboxes


def _line(notice: Notice) -> InboxLine:
    return InboxLine(
        id=notice.pk,
        kind=notice.kind,
        category=notice.category,
        sender=notice.sender.name if notice.sender else "",
        text=notice.wording,
        url=notice.link,
        at=notice.created_at,
        seen=notice.seen_at is not None,
    )


def _add_friendships(inboxes: dict[int, Inbox]) -> None:
    pairs = Friendship.objects.filter(Q(sender__in=inboxes) | Q(receiver__in=inboxes))
    columns = ["sender", "sender__username", "receiver", "receiver__username", "accepted_at"]
    lately = timezone.now() - NEWS
    for sender, asker, receiver, asked, accepted_at in pairs.order_by("-pk").values_list(*columns):
        if inbox := inboxes.get(receiver):
            (inbox.friends if accepted_at else inbox.requests).append(asker)
        if inbox := inboxes.get(sender):
            (inbox.friends if accepted_at else inbox.asked).append(asked)
            if accepted_at and accepted_at > lately:
                inbox.accepted.append(asked)


def inbox_of(user: User) -> Inbox:
    return inboxes_of([user.pk])[user.pk]


def read_and_mark_online(user_ids: Collection[int]) -> dict[int, Inbox]:
    """Reads the inboxes, and marks their members as online."""
    presence.see_on_site(user_ids)
    return inboxes_of(user_ids)
