"""The base class for what a socket follows: a room, or a member's inbox."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar
from uuid import UUID

from accounts.socket_sessions import SocketSession

Snapshot = dict[str, Any]


@dataclass(eq=False)
class Subscription:
    """One socket's interest in a room, or in its member's inbox."""

    session: SocketSession
    room_id: UUID | None = None
    latest: Snapshot = field(default_factory=dict)
    last_sent: Snapshot = field(default_factory=dict)
    """This may be older than `latest`, since unchanged snapshots are not sent."""
    paused_until: float = 0


class Feed:
    name: ClassVar[str]
    heartbeat_seconds: ClassVar[int]

    def group(self, subscription: Subscription) -> str:
        raise NotImplementedError

    def read(self, subscriptions: Sequence[Subscription]) -> dict[Subscription, Snapshot]:
        """Returns a snapshot for each subscription, leaving out those with no access."""
        raise NotImplementedError

    def find_behind(self, subscriptions: Sequence[Subscription]) -> list[Subscription]:
        """Returns the subscriptions that have missed a change, and marks them all as present."""
        raise NotImplementedError

    def pause_for(self, subscription: Subscription) -> float:
        """Returns the least number of seconds between two reads for this subscription."""
        return 0

    def has_changed(self, snapshot: Snapshot, last_sent: Snapshot) -> bool:
        return snapshot != last_sent

    def heartbeat(self, subscription: Subscription) -> Snapshot:
        return {"type": "heartbeat"}
