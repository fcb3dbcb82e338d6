"""Gathers the lookups of many sockets into one trip to the database."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.db import Error as DatabaseError

ASKERS_PER_TRIP, PATIENCE_SECONDS = 50, 0.5
CROWD, GATHER_SECONDS = 4, 0.05

P = ParamSpec("P")
Key = TypeVar("Key")
Value = TypeVar("Value")

threads = ThreadPoolExecutor(settings.SOCKET_THREADS)


def in_thread(function: Callable[P, Value]) -> Callable[P, Awaitable[Value]]:
    """By default every socket would share one thread, and wait for the slowest query."""
    return DatabaseSyncToAsync(function, thread_sensitive=False, executor=threads)


class Batcher(Generic[Key, Value]):
    """Answers in one batch all the lookups that arrived while the last batch was running."""

    def __init__(self, answer: Callable[[list[Key]], dict[Key, Value]]) -> None:
        self.answer = answer
        self.waiting: list[tuple[Sequence[Key], asyncio.Future[dict[Key, Value]]]] = []
        self.trips: set[asyncio.Task[None]] = set()
        self.dispatcher: asyncio.Task[None] | None = None

    async def ask(self, keys: Sequence[Key]) -> dict[Key, Value]:
        answered = asyncio.get_running_loop().create_future()
        self.waiting.append((keys, answered))
        if not self.dispatcher or self.dispatcher.done():
            self.dispatcher = asyncio.create_task(self._answer_all())
        found = await asyncio.shield(answered)
        return {key: found[key] for key in keys if key in found}

    async def _answer_all(self) -> None:
        while batch := self.waiting[:ASKERS_PER_TRIP]:
            del self.waiting[:ASKERS_PER_TRIP]
            self.trips.add(trip := asyncio.create_task(self._answer(batch)))
            trip.add_done_callback(self.trips.discard)
            # Waiting makes the next batch fuller, but one stuck on a lock is not waited for.
            await asyncio.wait([trip], timeout=PATIENCE_SECONDS)
            # When busy, it waits for more, since a trip costs as much as ten more lookups.
            if len(batch) >= CROWD and len(self.waiting) < ASKERS_PER_TRIP:
                await asyncio.sleep(GATHER_SECONDS)

    async def _answer(
        self, batch: list[tuple[Sequence[Key], asyncio.Future[dict[Key, Value]]]]
    ) -> None:
        try:
            found = await in_thread(self.answer)([key for keys, _ in batch for key in keys])
        except Exception as error:
            for asker in batch:
                if len(batch) == 1 or isinstance(error, DatabaseError):
                    asker[1].set_exception(error)
                else:  # A fault in one room must not close the sockets of the others.
                    await self._answer([asker])
        else:
            for _, answered in batch:
                answered.set_result(found)
