"""How much one guest's expensive requests slow another's guesses, with rate limits on.

Usage: .venv/bin/python -m benchmarks.neighbours [seconds for each load]
"""

import os
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random
from statistics import median

from websockets.sync.client import connect

from benchmarks.players import Player
from benchmarks.site import running_site, throwaway_home
from benchmarks.solver_site import dull_code, play, review

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 10
# This keeps the timed guest within the rate limit on guesses.
PAUSE_SECONDS = 0.2


def guess_for_a_while(port: int) -> list[float]:
    player, times, end = Player(port), [], time.monotonic() + SECONDS
    board = player.open_round()
    while time.monotonic() < end:
        answer = player.guess(board)
        times.append(answer.seconds)
        board = answer.json if answer.json["status"] == "playing" else player.open_round()
        time.sleep(PAUSE_SECONDS)
    return times


def repeat(player: Player, method: str, path: str, most: int) -> Counter[int]:
    tab, end = Player(player.port), time.monotonic() + SECONDS
    tab.cookies = player.cookies
    statuses: Counter[int] = Counter()
    while time.monotonic() < end and statuses.total() < most:
        statuses[tab.request(method, path).status] += 1
    return statuses


def ended_round(host: Player, stack: ExitStack) -> str:
    """Sets up a full game night on the largest board, with every socket open."""
    room = host.post("/rooms", kind="party", difficulty="custom", pegs=6, colours=8).json
    for pupil in (Player(host.port) for _ in range(39)):
        pupil.post(f"/rooms/{room['id']}/join")
        stack.enter_context(connect(**pupil.socket_options(room), max_queue=None))
    for order in "start", "end-round":
        _ = host.post(f"/rooms/{room['id']}/{order}").json
    return str(room["id"])


def main() -> None:
    with throwaway_home():
        os.environ["CODEBREAKER_RATE_LIMITS"] = "on"
        with running_site("--web=1") as port, ExitStack() as sockets:
            other = Player(port)
            small = other.post("/boards", mode="unlimited", difficulty="custom", pegs=3, colours=7)
            hard = other.post("/boards", mode="unlimited", difficulty="hard").json
            play(other, hard, dull_code, Random(1))
            review(other, hard)
            room = ended_round(other, sockets)
            working = f"/game-night/{room}/rounds/1/working/"
            loads = {
                "30 hints at once on 3×7": (30, "POST", f"/api/boards/{small.json['id']}/hint", 1),
                "A loop on a Hard review": (1, "GET", f"/stats/rounds/{hard['id']}/", 2000),
                "A loop on a 6×8 round's working": (1, "GET", working, 2000),
                "A loop on join, seated among 40": (1, "POST", f"/api/rooms/{room}/join", 2000),
                "A loop on the help": (1, "GET", "/help/", 2000),
            }
            alone = median(guess_for_a_while(port))
            print(f"A guess alone: {1000 * alone:.1f} ms")
            for name, (tabs, method, path, most) in loads.items():
                with ThreadPoolExecutor(tabs) as threads:
                    jobs = [threads.submit(repeat, other, method, path, most) for _ in range(tabs)]
                    times = guess_for_a_while(port)
                answers = dict(sum((job.result() for job in jobs), Counter[int]()))
                print(
                    f"{name}: {median(times) / alone:.1f} times that, and"
                    f" {max(times) / alone:.0f} times at worst. Its answers: {answers}"
                )


if __name__ == "__main__":
    main()
