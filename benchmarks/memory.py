"""What the whole site costs to start, and its memory when idle and after some play. Linux only.

Usage: .venv/bin/python -m benchmarks.memory [ANOTHER_CHECKOUT ...]
"""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.players import Player
from benchmarks.site import ROOT, running_site, throwaway_home

SETTLE_SECONDS = 8
PLAYERS = 8


def usage() -> tuple[float, float]:
    """Returns the site's CPU-seconds and megabytes. A shared page counts once (PSS)."""
    time.sleep(SETTLE_SECONDS)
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


def main() -> None:
    ours = measure(ROOT)
    print("{:.1f} CPU-seconds to start, {:.0f} MB idle, {:.0f} MB after play".format(*ours))
    for other in sys.argv[1:]:
        theirs = measure(Path(other))
        ratios = (f"{a / b:.2f} times {b:.1f}" for a, b in zip(ours, theirs, strict=True))
        print(f"Against {other}:", ", ".join(ratios))


if __name__ == "__main__":
    main()
