"""What sockets are told. Many are read for at once, so that an idle one costs almost nothing."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar
from uuid import UUID

from django.utils import timezone

from accounts.visits import Visit
from social import inbox, presence, publishing, snapshots
from social.models import Seat

Snapshot = dict[str, Any]


@dataclass(eq=False)
class Watch:
    """One socket's interest in a room, or in its member's inbox."""

    visit: Visit
    room_id: UUID | None = None
    latest: Snapshot = field(default_factory=dict)


class Feed:
    name: ClassVar[str]
    heartbeat_seconds: ClassVar[int]

    def group(self, watch: Watch) -> str:
        raise NotImplementedError

    def read(self, watches: Sequence[Watch]) -> dict[Watch, Snapshot]:
        """For watches of one group. Any that has no access is left out."""
        raise NotImplementedError

    def find_behind(self, watches: Sequence[Watch]) -> list[Watch]:
        """Those that have missed some news. It also counts them all as present."""
        raise NotImplementedError

    def fingerprint(self, snapshot: Snapshot) -> object:
        """Equal for snapshots with the same news."""
        return snapshot

    def heartbeat(self, watch: Watch) -> Snapshot:
        return {"type": "heartbeat"}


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


class RoomFeed(Feed):
    name = "room"
    heartbeat_seconds = 8

    def group(self, watch: Watch) -> str:
        return publishing.room_group(watch.room_id)

    def read(self, watches: Sequence[Watch]) -> dict[Watch, Snapshot]:
        seen = snapshots.look_for_each(watches[0].room_id, {w.visit.player_id for w in watches})
        return {
            watch: seen[watch.visit.player_id].model_dump(mode="json")
            for watch in watches
            if watch.visit.player_id in seen
        }

    def find_behind(self, watches: Sequence[Watch]) -> list[Watch]:
        presence.keep_in_rooms([own_seat(watch.latest) for watch in watches])
        now = timezone.now()
        seats = Seat.objects.filter(room__in={watch.room_id for watch in watches})
        not_overdue = seats.exclude(room__deadline__lte=now)
        versions: dict[UUID | None, int] = {}
        online: dict[UUID | None, list[int]] = defaultdict(list)
        for pk, seen_at, room_id, version in not_overdue.values_list(
            "pk", "seen_at", "room", "room__version"
        ):
            versions[room_id] = version
            if presence.is_recent(seen_at, presence.IN_ROOM):
                online[room_id].append(pk)
        return [
            watch
            for watch in watches
            if self.fingerprint(watch.latest)
            != (versions.get(watch.room_id), online[watch.room_id])
        ]

    def fingerprint(self, snapshot: Snapshot) -> object:
        return snapshot["version"], [each["seat"] for each in snapshot["players"] if each["online"]]

    def heartbeat(self, watch: Watch) -> Snapshot:
        return super().heartbeat(watch) | {"version": watch.latest["version"]}


def own_seat(room: Snapshot) -> int:
    return int(next(player["seat"] for player in room["players"] if player["you"]))
