"""The socket on which a member's open pages hear of changes to their inbox."""

from collections.abc import Sequence

from social.inbox import inbox
from social.live import broadcasts
from social.live.broadcaster import Broadcaster
from social.live.consumers import SnapshotConsumer
from social.live.feeds import Feed, Snapshot, Subscription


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
        inboxes = inbox.read_and_mark_online(set(members.values()))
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
