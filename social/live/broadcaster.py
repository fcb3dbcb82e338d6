"""Keeps all of one process's sockets on a feed up to date, with few trips to the database."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from itertools import takewhile
from typing import Any, Protocol, TypeVar

from accounts.socket_sessions import still_valid
from social.live.batches import Batcher, in_thread
from social.live.feeds import Feed, Snapshot, Subscription

logger = logging.getLogger(__name__)

NO_ACCESS, TOO_FAST, TRY_LATER = 4403, 4429, 4503
TICK_SECONDS = 0.25

R = TypeVar("R")


class Socket(Protocol):
    watch: Subscription

    async def tell(self, message: Snapshot) -> None: ...

    async def end(self, code: int) -> None: ...


class Broadcaster:
    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.reader = Batcher(self._read)
        self.beat_due: dict[Socket, float] = {}  # The soonest first.
        self.waiting: dict[str, set[Socket]] = {}
        self.resting: dict[str, set[Socket]] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self.is_beating = False

    def add(self, line: Socket) -> None:
        self.beat_due[line] = time.monotonic() + self.feed.heartbeat_seconds
        if not self.is_beating:
            self.is_beating = True
            self._start(self._beat())

    def remove(self, line: Socket) -> None:
        self.beat_due.pop(line, None)

    def refresh(self, line: Socket) -> None:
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

    def _enqueue(self, group: str, line: Socket) -> None:
        line.watch.rests_until = time.monotonic() + self.feed.pause_for(line.watch)
        if group not in self.waiting:
            self._start(self._refresh_group(group))
        self.waiting.setdefault(group, set()).add(line)

    async def show(self, line: Socket, snapshot: Snapshot) -> None:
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

    async def _beat_once(self, lines: list[Socket]) -> None:
        behind = await self._ask(in_thread(self._find_behind), lines) or set()
        for line in lines:
            if line.watch in behind:
                self.refresh(line)
            await line.tell(self.feed.heartbeat(line.watch))

    def _take_due(self) -> list[Socket]:
        now = time.monotonic()
        lines = list(takewhile(lambda line: self.beat_due[line] <= now, self.beat_due))
        for line in lines:
            self.remove(line)
            self.add(line)
        return lines

    def _read(self, watches: Sequence[Subscription]) -> dict[Subscription, Snapshot]:
        admitted = _signed_in(watches)
        return self.feed.read(admitted) if admitted else {}

    def _find_behind(self, watches: Sequence[Subscription]) -> set[Subscription]:
        admitted = _signed_in(watches)
        return {*watches} - {*admitted} | {*self.feed.find_behind(admitted)}

    async def _ask(
        self, question: Callable[[list[Subscription]], Awaitable[R]], lines: list[Socket]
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


def _signed_in(watches: Sequence[Subscription]) -> list[Subscription]:
    good = still_valid([watch.visit for watch in watches])
    return [watch for watch in watches if watch.visit in good]
