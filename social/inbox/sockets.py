from collections.abc import Sequence

from social.inbox import service as inbox
from social.live import publishing
from social.live.consumers import SnapshotConsumer
from social.live.feeds import Feed, Snapshot, Watch
from social.live.switchboard import Switchboard


class InboxFeed(Feed):
    name = "inbox"
    heartbeat_seconds = 20

    def group(self, watch: Watch) -> str:
        return publishing.member_group(watch.visit.user_id)

    def read(self, watches: Sequence[Watch]) -> dict[Watch, Snapshot]:
        members = {watch: watch.visit.user_id for watch in watches if watch.visit.user_id}
        inboxes = inbox.look(set(members.values()))
        return {watch: inboxes[pk].model_dump(mode="json") for watch, pk in members.items()}

    def find_behind(self, watches: Sequence[Watch]) -> list[Watch]:
        fresh = self.read(watches)
        return [watch for watch in watches if fresh[watch] != watch.latest]


class InboxConsumer(SnapshotConsumer):
    switchboard = Switchboard(InboxFeed())
