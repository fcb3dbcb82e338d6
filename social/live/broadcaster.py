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
# Sockets get their heartbeats in this many shifts, and each shift shares one trip to the database.
SHIFTS = 4

R = TypeVar("R")


class Socket(Protocol):
    subscription: Subscription

    async def tell(self, message: Snapshot) -> None: ...

    async def end(self, code: int) -> None: ...


class Broadcaster:
    def __init__(self, feed: Feed) -> None:
        self.feed = feed
        self.reader = Batcher(self._read)
        self.heartbeat_due: dict[Socket, float] = {}  # It is kept in order, the soonest first.
        self.waiting: dict[str, set[Socket]] = {}
        self.paused: dict[str, set[Socket]] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self.is_beating = False

    def add(self, socket: Socket) -> None:
        self.heartbeat_due[socket] = time.monotonic() + self.feed.heartbeat_seconds
        if not self.is_beating:
            self.is_beating = True
            self._start(self._beat())

    def remove(self, socket: Socket) -> None:
        self.heartbeat_due.pop(socket, None)

    def refresh(self, socket: Socket) -> None:
        """Reads anew for a socket. Those in one group share a read, and reads never overlap."""
        group = self.feed.group(socket.subscription)
        if (rest := socket.subscription.paused_until - time.monotonic()) > 0:
            if group not in self.paused:
                asyncio.get_running_loop().call_later(rest, self._wake, group)
            self.paused.setdefault(group, set()).add(socket)
        else:
            self._enqueue(group, socket)

    def _wake(self, group: str) -> None:
        for socket in self.paused.pop(group) & self.heartbeat_due.keys():
            self._enqueue(group, socket)

    def _enqueue(self, group: str, socket: Socket) -> None:
        socket.subscription.paused_until = time.monotonic() + self.feed.pause_for(
            socket.subscription
        )
        if group not in self.waiting:
            self._start(self._refresh_group(group))
        self.waiting.setdefault(group, set()).add(socket)

    async def show(self, socket: Socket, snapshot: Snapshot) -> None:
        subscription = socket.subscription
        subscription.latest = snapshot
        if not subscription.last_sent or self.feed.has_changed(snapshot, subscription.last_sent):
            subscription.last_sent = snapshot
            await socket.tell({"type": self.feed.name, self.feed.name: snapshot})

    async def _refresh_group(self, group: str) -> None:
        try:
            while sockets := list(self.waiting[group]):
                self.waiting[group].clear()
                seen = await self._ask(self.reader.ask, sockets) or {}
                for socket in sockets:
                    snapshot = seen.get(socket.subscription)
                    await (self.show(socket, snapshot) if snapshot else socket.end(NO_ACCESS))
        finally:
            del self.waiting[group]

    async def _beat(self) -> None:
        """Sends heartbeats, and catches up on any broadcast that Redis has lost."""
        while True:
            await asyncio.sleep(self.feed.heartbeat_seconds / SHIFTS)
            if sockets := self._take_due():
                # Each beat is its own task, so that an error in one does not stop this loop.
                await asyncio.wait([self._start(self._beat_once(sockets))])

    async def _beat_once(self, sockets: list[Socket]) -> None:
        behind = await self._ask(in_thread(self._find_behind), sockets) or set()
        for socket in sockets:
            if socket.subscription in behind:
                self.refresh(socket)
            await socket.tell(self.feed.heartbeat(socket.subscription))

    def _take_due(self) -> list[Socket]:
        soon = time.monotonic() + self.feed.heartbeat_seconds / SHIFTS / 2
        sockets = list(
            takewhile(lambda socket: self.heartbeat_due[socket] <= soon, self.heartbeat_due)
        )
        for socket in sockets:
            self.remove(socket)
            self.add(socket)
        return sockets

    def _read(self, subscriptions: Sequence[Subscription]) -> dict[Subscription, Snapshot]:
        admitted = _signed_in(subscriptions)
        return self.feed.read(admitted) if admitted else {}

    def _find_behind(self, subscriptions: Sequence[Subscription]) -> set[Subscription]:
        admitted = _signed_in(subscriptions)
        return {*subscriptions} - {*admitted} | {*self.feed.find_behind(admitted)}

    async def _ask(
        self, question: Callable[[list[Subscription]], Awaitable[R]], sockets: list[Socket]
    ) -> R | None:
        try:
            return await question([socket.subscription for socket in sockets])
        except Exception:  # After any error, these sockets would go stale.
            logger.exception("Closed %d sockets, so their browsers will poll", len(sockets))
            for socket in sockets:
                await socket.end(TRY_LATER)
            return None

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task


def _signed_in(subscriptions: Sequence[Subscription]) -> list[Subscription]:
    good = still_valid([subscription.session for subscription in subscriptions])
    return [subscription for subscription in subscriptions if subscription.session in good]
