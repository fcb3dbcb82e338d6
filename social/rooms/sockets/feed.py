from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from social.live import publishing
from social.live.feeds import Feed, Snapshot, Watch
from social.rooms import presence, snapshots
from social.rooms.models import Seat


class Fingerprint(NamedTuple):
    """All of a room's news. Being online raises no version, since it changes by the clock."""

    version: int | None
    online_seats: list[int]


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
            if presence.is_here(seen_at):
                online[room_id].append(pk)
        return [
            watch
            for watch in watches
            if self.fingerprint(watch.latest)
            != Fingerprint(versions.get(watch.room_id), online[watch.room_id])
        ]

    def fingerprint(self, snapshot: Snapshot) -> object:
        online = [each["seat"] for each in snapshot["players"] if each["online"]]
        return Fingerprint(snapshot["version"], online)

    def heartbeat(self, watch: Watch) -> Snapshot:
        return super().heartbeat(watch) | {"version": watch.latest["version"]}


def own_seat(room: Snapshot) -> int:
    return int(next(player["seat"] for player in room["players"] if player["you"]))
