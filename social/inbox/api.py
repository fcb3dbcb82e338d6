from collections.abc import Sequence
from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts.players import require_member
from common.api import responses
from social.inbox import inbox
from social.inbox.inbox import Inbox
from social.live import broadcasts
from social.live.broadcaster import Broadcaster
from social.live.consumers import SnapshotConsumer
from social.live.feeds import Feed, Snapshot, Subscription
from social.rooms import invitations

router = Router(tags=["rooms"])


@router.post("/rooms/{room_id}/decline", response=responses(Inbox))
def decline(request: HttpRequest, room_id: UUID) -> Inbox:
    invitations.decline(room_id, require_member(request))
    return read_inbox(request)


@router.get("/inbox", response=responses(Inbox))
def read_inbox(request: HttpRequest) -> Inbox:
    user = require_member(request)
    return inbox.look([user.pk])[user.pk]


class InboxFeed(Feed):
    name = "inbox"
    heartbeat_seconds = 20

    def group(self, subscription: Subscription) -> str:
        return broadcasts.member_group(subscription.session.user_id)

    def read(self, subscriptions: Sequence[Subscription]) -> dict[Subscription, Snapshot]:
        members = {
            subscription: subscription.session.user_id
            for subscription in subscriptions
            if subscription.session.user_id
        }
        inboxes = inbox.look(set(members.values()))
        return {
            subscription: inboxes[pk].model_dump(mode="json")
            for subscription, pk in members.items()
        }

    def find_behind(self, subscriptions: Sequence[Subscription]) -> list[Subscription]:
        fresh = self.read(subscriptions)
        return [
            subscription
            for subscription in subscriptions
            if fresh[subscription] != subscription.latest
        ]


class InboxConsumer(SnapshotConsumer):
    broadcaster = Broadcaster(InboxFeed())
