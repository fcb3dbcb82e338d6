"""Two classes of 40 join their game nights in the same instant, on a machine that is busy.

Usage: .venv/bin/python -m benchmarks.arrivals [ANOTHER_CHECKOUT ...]
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from sys import argv
from time import monotonic

from benchmarks.players import Answer, Json, Player
from benchmarks.site import ROOT, running_site, throwaway_home

CLASSES, PUPILS, TURNS = 2, 40, 3
LONGEST_SECONDS = 180


def keep_a_core_busy() -> None:
    end = monotonic() + LONGEST_SECONDS
    while monotonic() < end:
        pass


def arrive(port: int) -> list[Answer]:
    rooms = [
        Player(port).post("/rooms", kind="party", host_plays=False).json for _ in range(CLASSES)
    ]
    together = threading.Barrier(CLASSES * PUPILS)

    def join(room: Json) -> Answer:
        together.wait()
        return Player(port).post(f"/rooms/{room['id']}/join")

    with ThreadPoolExecutor(CLASSES * PUPILS) as threads:
        return list(threads.map(join, rooms * PUPILS))


def main() -> None:
    for source in ROOT, *map(Path, argv[1:]):
        with throwaway_home(), running_site(source=source) as port:
            cores = range(os.cpu_count() or 1)
            rivals = [get_context("spawn").Process(target=keep_a_core_busy) for _ in cores]
            for rival in rivals:
                rival.start()
            try:
                answers = [answer for _ in range(TURNS) for answer in arrive(port)]
            finally:
                for rival in rivals:
                    rival.kill()
        seated = sum(answer.status == 200 for answer in answers)
        slowest = max(answer.seconds for answer in answers)
        print(f"{seated} of {len(answers)} seated, the slowest in {slowest:.1f} s: {source}")


if __name__ == "__main__":
    main()
