"""Takes many sockets' questions to the database in one trip."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.db import Error as DatabaseError

TRIPS_AT_ONCE, ASKERS_PER_TRIP = 2, 50

P = ParamSpec("P")
Key = TypeVar("Key")
Value = TypeVar("Value")

threads = ThreadPoolExecutor(settings.SOCKET_THREADS)


def in_thread(function: Callable[P, Value]) -> Callable[P, Awaitable[Value]]:
    """By default every socket would share one thread, and wait for the slowest query."""
    return DatabaseSyncToAsync(function, thread_sensitive=False, executor=threads)


class Batcher(Generic[Key, Value]):
    """Nobody waits for a batch to fill: it is whoever asked while the last trips were out."""

    def __init__(self, answer: Callable[[list[Key]], dict[Key, Value]]) -> None:
        self.answer = answer
        self.waiting: list[tuple[Sequence[Key], asyncio.Future[dict[Key, Value]]]] = []
        self.trips: set[asyncio.Task[None]] = set()

    async def ask(self, keys: Sequence[Key]) -> dict[Key, Value]:
        answered = asyncio.get_running_loop().create_future()
        self.waiting.append((keys, answered))
        self.trips = {trip for trip in self.trips if not trip.done()}
        if len(self.trips) < TRIPS_AT_ONCE:
            self.trips.add(asyncio.create_task(self._answer_all()))
        found = await asyncio.shield(answered)
        return {key: found[key] for key in keys if key in found}

    async def _answer_all(self) -> None:
        while batch := self.waiting[:ASKERS_PER_TRIP]:
            del self.waiting[:ASKERS_PER_TRIP]
            await self._answer(batch)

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
