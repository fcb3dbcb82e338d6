"""Holds many room sockets open from another process, as waiting browsers would."""

import asyncio
import resource
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection

from websockets.asyncio.client import connect

from benchmarks.players import Json, Player

CONNECTING_AT_ONCE = 32


def seat_guests(port: int, count: int) -> list[Json]:
    """Seats guests in race lobbies, two in each, and returns the options for their sockets."""

    def pair(_: int) -> list[Json]:
        host, rival = Player(port), Player(port)
        room = host.post("/rooms", kind="race").json
        room = rival.post(f"/rooms/{room['id']}/join").json
        for player in host, rival:
            player.connection.close()
        return [player.socket_options(room) for player in (host, rival)]

    with ThreadPoolExecutor(4) as threads:
        return [seat for seats in threads.map(pair, range(count // 2)) for seat in seats]


@contextmanager
def held_open(seats: list[Json]) -> Iterator[list[float]]:
    """Opens the sockets and yields when each got its first snapshot. Fails if any is dropped."""
    processes = get_context("spawn")
    ours, theirs = processes.Pipe()
    holder = processes.Process(target=_hold, args=(seats, theirs))
    holder.start()
    theirs.close()
    try:
        yield ours.recv()
        ours.send("count")
        if lost := ours.recv():
            raise RuntimeError(f"{lost} of {len(seats)} sockets were lost.")
    finally:
        holder.kill()


def _hold(seats: list[Json], parent: Connection) -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (len(seats) + 256, hard))
    opened = []

    async def listen(options: Json, turns: asyncio.Semaphore) -> None:
        try:
            socket = await connect(**options, open_timeout=60)
            await socket.recv()
            opened.append(time.perf_counter())
        finally:
            turns.release()
        async for _ in socket:
            pass

    async def run() -> None:
        turns, listeners = asyncio.Semaphore(CONNECTING_AT_ONCE), []
        for options in seats:
            await turns.acquire()
            listeners.append(asyncio.create_task(listen(options, turns)))
        for _ in range(CONNECTING_AT_ONCE):
            await turns.acquire()
        parent.send(opened)
        await asyncio.to_thread(parent.recv)
        parent.send(sum(listener.done() for listener in listeners))

    asyncio.run(run())
