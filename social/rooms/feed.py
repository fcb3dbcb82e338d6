from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from typing import NamedTuple
from uuid import UUID

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef
from django.utils import timezone
from pydantic import BaseModel

from common.database.lookups import KeyAmong
from social.live import broadcasts
from social.live.feeds import Feed, Snapshot, Subscription
from social.rooms import presence, snapshots
from social.rooms.kinds import KINDS
from social.rooms.models import Room
from social.rooms.schemas import RoomOut


class Fingerprint(NamedTuple):
    """Changes whenever a room's snapshot does. Going offline does not raise the version."""

    version: int
    online_seats: list[int]


class RoomFeed(Feed):
    name = "room"
    heartbeat_seconds = 8

    def group(self, subscription: Subscription) -> str:
        return broadcasts.room_group(subscription.room_id)

    def read(self, subscriptions: Sequence[Subscription]) -> dict[Subscription, Snapshot]:
        viewers = {
            subscription: (subscription.room_id, subscription.session.player_id)
            for subscription in subscriptions
        }
        seen = snapshots.visit_for_each(set(viewers.values()))
        shared: dict[int, Snapshot] = {}
        return {
            subscription: _as_json(seen[viewer], shared)
            for subscription, viewer in viewers.items()
            if viewer in seen
        }

    def find_behind(self, subscriptions: Sequence[Subscription]) -> list[Subscription]:
        presence.keep_in_rooms([own_seat(subscription.latest) for subscription in subscriptions])
        now = timezone.now()
        here = presence.seats_here().filter(room=OuterRef("pk"))
        rooms = Room.objects.filter(KeyAmong({each.room_id for each in subscriptions}))
        current: dict[UUID | None, Fingerprint] = {
            pk: Fingerprint(version, online)
            for pk, version, online in rooms.values_list(
                "pk", "version", ArraySubquery(here.order_by("pk").values("pk"))
            )
        }
        return [
            subscription
            for subscription in subscriptions
            if _is_due(subscription.latest, now)
            or _fingerprint(subscription.latest) != current.get(subscription.room_id)
        ]

    def pause_for(self, subscription: Subscription) -> float:
        """The host never waits, because a big screen shows each guess as it is made."""
        room = subscription.latest
        if not room or not (seconds := KINDS[room["kind"]].seconds_between_snapshots):
            return 0
        return 0 if any(each["you"] and each["host"] for each in room["players"]) else seconds

    def has_changed(self, snapshot: Snapshot, last_sent: Snapshot) -> bool:
        if KINDS[snapshot["kind"]].seconds_between_snapshots:
            return _timeless(snapshot) != _timeless(last_sent)
        return _fingerprint(snapshot) != _fingerprint(last_sent)

    def heartbeat(self, subscription: Subscription) -> Snapshot:
        return super().heartbeat(subscription) | {"version": subscription.last_sent["version"]}


def _as_json(room: RoomOut, shared: dict[int, Snapshot]) -> Snapshot:
    """Serialises each list item once, since most are the same objects for every viewer."""
    lists = {
        name: items
        for name, items in room
        if isinstance(items, list) and items and isinstance(items[0], BaseModel)
    }
    for item in chain.from_iterable(lists.values()):
        if id(item) not in shared:
            shared[id(item)] = item.model_dump(mode="json")
    return room.model_dump(mode="json", exclude=set(lists)) | {
        name: [shared[id(item)] for item in items] for name, items in lists.items()
    }


def _fingerprint(room: Snapshot) -> Fingerprint:
    return Fingerprint(
        room["version"],
        [each["seat"] for each in room["players"] if each["online"] and not each["bot"]],
    )


def _timeless(room: Snapshot) -> Snapshot:
    board = room["board"] and room["board"] | {"seconds": None}
    return room | {"version": None, "now": None, "board": board}


def _is_due(room: Snapshot, now: datetime) -> bool:
    return bool(room["due_at"]) and datetime.fromisoformat(room["due_at"]) <= now


def own_seat(room: Snapshot) -> int:
    return int(next(player["seat"] for player in room["players"] if player["you"]))
