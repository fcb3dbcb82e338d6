"""Keeps all of one process's sockets on a feed up to date, with few trips to the database."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from itertools import takewhile
from typing import Any, Protocol, TypeVar

from accounts.visits.sockets import still_good
from social.live.batches import Batcher, in_thread
from social.live.feeds import Feed, Snapshot, Watch

logger = logging.getLogger(__name__)

NO_ACCESS, TOO_FAST, TRY_LATER = 4403, 4429, 4503
TICK_SECONDS = 0.25

R = TypeVar("R")


class Line(Protocol):
    watch: Watch

    async def tell(self, message: Snapshot) -> None: ...

    async def end(self, code: int) -> None: ...


class Switchboard:
    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.reader = Batcher(self._read)
        self.beat_due: dict[Line, float] = {}  # The soonest first.
        self.waiting: dict[str, set[Line]] = {}
        self.resting: dict[str, set[Line]] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self.is_beating = False

    def add(self, line: Line) -> None:
        self.beat_due[line] = time.monotonic() + self.feed.heartbeat_seconds
        if not self.is_beating:
            self.is_beating = True
            self._start(self._beat())

    def remove(self, line: Line) -> None:
        self.beat_due.pop(line, None)

    def refresh(self, line: Line) -> None:
        """Sockets that hear the same nudge share one read, and a group's reads never overlap."""
        group = self.feed.group(line.watch)
        if (rest := line.watch.rests_until - time.monotonic()) > 0:
            if group not in self.resting:
                asyncio.get_running_loop().call_later(rest, self._wake, group)
            self.resting.setdefault(group, set()).add(line)
        else:
            self._enqueue(group, line)

    def _wake(self, group: str) -> None:
        for line in self.resting.pop(group) & self.beat_due.keys():
            self._enqueue(group, line)

    def _enqueue(self, group: str, line: Line) -> None:
        line.watch.rests_until = time.monotonic() + self.feed.pause_for(line.watch)
        if group not in self.waiting:
            self._start(self._refresh_group(group))
        self.waiting.setdefault(group, set()).add(line)

    async def show(self, line: Line, snapshot: Snapshot) -> None:
        watch = line.watch
        watch.latest = snapshot
        if not watch.told or self.feed.is_news(snapshot, watch.told):
            watch.told = snapshot
            await line.tell({"type": self.feed.name, self.feed.name: snapshot})

    async def _refresh_group(self, group: str) -> None:
        try:
            while lines := list(self.waiting[group]):
                self.waiting[group].clear()
                seen = await self._ask(self.reader.ask, lines) or {}
                for line in lines:
                    snapshot = seen.get(line.watch)
                    await (self.show(line, snapshot) if snapshot else line.end(NO_ACCESS))
        finally:
            del self.waiting[group]

    async def _beat(self) -> None:
        """Catches whatever Redis has failed to deliver."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            if lines := self._take_due():
                # A task of its own, so that no fault in one beat can end them all.
                await asyncio.wait([self._start(self._beat_once(lines))])

    async def _beat_once(self, lines: list[Line]) -> None:
        behind = await self._ask(in_thread(self._find_behind), lines) or set()
        for line in lines:
            if line.watch in behind:
                self.refresh(line)
            await line.tell(self.feed.heartbeat(line.watch))

    def _take_due(self) -> list[Line]:
        now = time.monotonic()
        lines = list(takewhile(lambda line: self.beat_due[line] <= now, self.beat_due))
        for line in lines:
            self.remove(line)
            self.add(line)
        return lines

    def _read(self, watches: Sequence[Watch]) -> dict[Watch, Snapshot]:
        admitted = _signed_in(watches)
        return self.feed.read(admitted) if admitted else {}

    def _find_behind(self, watches: Sequence[Watch]) -> set[Watch]:
        admitted = _signed_in(watches)
        return {*watches} - {*admitted} | {*self.feed.find_behind(admitted)}

    async def _ask(
        self, question: Callable[[list[Watch]], Awaitable[R]], lines: list[Line]
    ) -> R | None:
        try:
            return await question([line.watch for line in lines])
        except Exception:  # Whatever it is, these sockets can no longer be kept up to date.
            logger.exception("Closed %d sockets, so their browsers will poll", len(lines))
            for line in lines:
                await line.end(TRY_LATER)
            return None

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task


def _signed_in(watches: Sequence[Watch]) -> list[Watch]:
    good = still_good([watch.visit for watch in watches])
    return [watch for watch in watches if watch.visit in good]
