"""What sockets are told. Many are read for at once, so that an idle one costs almost nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar
from uuid import UUID

from accounts.visits.sockets import Visit

Snapshot = dict[str, Any]


@dataclass(eq=False)
class Watch:
    """One socket's interest in a room, or in its member's inbox."""

    visit: Visit
    room_id: UUID | None = None
    latest: Snapshot = field(default_factory=dict)
    told: Snapshot = field(default_factory=dict)
    """The last that was worth sending."""
    rests_until: float = 0


class Feed:
    name: ClassVar[str]
    heartbeat_seconds: ClassVar[int]

    def group(self, watch: Watch) -> str:
        raise NotImplementedError

    def read(self, watches: Sequence[Watch]) -> dict[Watch, Snapshot]:
        """Any watch that has no access is left out."""
        raise NotImplementedError

    def find_behind(self, watches: Sequence[Watch]) -> list[Watch]:
        """Those that have missed some news. It also counts them all as present."""
        raise NotImplementedError

    def pause_for(self, watch: Watch) -> float:
        """Seconds for which nudges are gathered after it has been read for."""
        return 0

    def is_news(self, snapshot: Snapshot, told: Snapshot) -> bool:
        return snapshot != told

    def heartbeat(self, watch: Watch) -> Snapshot:
        return {"type": "heartbeat"}
