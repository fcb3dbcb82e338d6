"""Holds many room sockets open from another process, as waiting browsers would."""

import asyncio
import resource
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection

from websockets.asyncio.client import connect

from benchmarks.players import Json, Player

CONNECTING_AT_ONCE = 4


def seat_guests(port: int, count: int) -> list[Json]:
    """Two to a race's lobby. Gives what each needs to open its socket."""
    seats = []
    for _ in range(count // 2):
        host, rival = Player(port), Player(port)
        room = host.post("/rooms", kind="race").json
        room = rival.post(f"/rooms/{room['id']}/join").json
        for player in host, rival:
            player.connection.close()
            seats.append(player.socket_options(room))
    return seats


@contextmanager
def held_open(seats: list[Json]) -> Iterator[Callable[[], int]]:
    """Gives a function that counts those still open."""
    processes = get_context("spawn")
    ours, theirs = processes.Pipe()
    holder = processes.Process(target=_hold, args=(seats, theirs))
    holder.start()
    theirs.close()

    def count_open() -> int:
        ours.send("count")
        return int(ours.recv())

    try:
        count_open()
        yield count_open
    finally:
        holder.kill()


def _hold(seats: list[Json], parent: Connection) -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (len(seats) + 256, hard))

    async def listen(options: Json, turns: asyncio.Semaphore) -> None:
        try:
            socket = await connect(**options, open_timeout=60)
        finally:
            turns.release()
        async for _ in socket:
            pass

    async def run() -> None:
        turns, listeners = asyncio.Semaphore(CONNECTING_AT_ONCE), []
        for options in seats:
            await turns.acquire()
            listeners.append(asyncio.create_task(listen(options, turns)))
        while await asyncio.to_thread(parent.recv):
            parent.send(sum(not listener.done() for listener in listeners))

    asyncio.run(run())
