"""What the whole site costs to start, and its memory when idle and after some play. Linux only.

Usage: .venv/bin/python -m benchmarks.memory [ANOTHER_CHECKOUT ...]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.game_night import time_a_night
from benchmarks.players import Player
from benchmarks.site import ROOT, running_site, throwaway_home

SETTLE_SECONDS = 8
PLAYERS = 8


def usage(after_seconds: float = SETTLE_SECONDS) -> tuple[float, float]:
    """Returns the site's CPU-seconds and megabytes. A shared page counts once (PSS)."""
    time.sleep(after_seconds)
    seconds = megabytes = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
            megabytes += process.memory_full_info().pss / 1e6
    return seconds, megabytes


def play_and_review(player: Player) -> None:
    board = player.post("/boards", mode="unlimited", difficulty="medium").json["id"]
    for turn, code in enumerate(["11223", "34455"], start=1):
        _ = player.post(f"/boards/{board}/guesses", turn=turn, code=code).json
    player.post(f"/boards/{board}/give-up")
    player.request("GET", f"/api/boards/{board}/review")


def measure(source: Path) -> tuple[float, float, float]:
    with throwaway_home():
        with running_site(source=source):
            pass  # The first start also makes the database and the static files.
        with running_site("--web=2", source=source) as port:
            to_start, idle = usage()
            for _ in range(PLAYERS):
                play_and_review(Player(port))
            return to_start, idle, usage()[1]


def night_on_one_core() -> float:
    """Returns the most megabytes during a game night of 40. The players share that core."""
    psutil.Process().cpu_affinity([0])
    with throwaway_home(), running_site("--web=1") as port, ThreadPoolExecutor(1) as thread:
        night, most = thread.submit(time_a_night, port, 40, 3), 0.0
        while not night.done():
            most = max(most, usage(after_seconds=2)[1])
        night.result()
        return most


def main() -> None:
    ours = measure(ROOT)
    print("{:.1f} CPU-seconds to start, {:.0f} MB idle, {:.0f} MB after play".format(*ours))
    for other in sys.argv[1:]:
        theirs = measure(Path(other))
        ratios = (f"{a / b:.2f} times {b:.1f}" for a, b in zip(ours, theirs, strict=True))
        print(f"Against {other}:", ", ".join(ratios))
    print(f"At most {night_on_one_core():.0f} MB during that game night, on one core")


if __name__ == "__main__":
    main()
