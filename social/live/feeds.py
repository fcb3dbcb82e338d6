"""What sockets are told. Many are read for at once, so that an idle one costs almost nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar
from uuid import UUID

from accounts.socket_sessions import SocketSession

Snapshot = dict[str, Any]


@dataclass(eq=False)
class Subscription:
    """One socket's interest in a room, or in its member's inbox."""

    visit: SocketSession
    room_id: UUID | None = None
    latest: Snapshot = field(default_factory=dict)
    told: Snapshot = field(default_factory=dict)
    """The last that was worth sending."""
    rests_until: float = 0


class Feed:
    name: ClassVar[str]
    heartbeat_seconds: ClassVar[int]

    def group(self, watch: Subscription) -> str:
        raise NotImplementedError

    def read(self, watches: Sequence[Subscription]) -> dict[Subscription, Snapshot]:
        """Any watch that has no access is left out."""
        raise NotImplementedError

    def find_behind(self, watches: Sequence[Subscription]) -> list[Subscription]:
        """Those that have missed some news. It also counts them all as present."""
        raise NotImplementedError

    def pause_for(self, watch: Subscription) -> float:
        """Seconds for which nudges are gathered after it has been read for."""
        return 0

    def is_news(self, snapshot: Snapshot, told: Snapshot) -> bool:
        return snapshot != told

    def heartbeat(self, watch: Subscription) -> Snapshot:
        return {"type": "heartbeat"}
