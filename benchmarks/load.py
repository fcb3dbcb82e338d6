"""Many players at once, and what they cost the site's processes."""

import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import takewhile

import psutil

from benchmarks.players import Answer, Player
from hosting.local.home import Home
from hosting.local.supervisor import RECORD


def solo_guesses(player: Player) -> Iterator[Answer]:
    while True:
        board = player.open_round()
        while board["status"] == "playing":
            yield (answer := player.guess(board))
            board = answer.json


def flat_out(port: int, players: int, seconds: float) -> list[Answer]:
    """Guests who play round after round, with no pause to think."""
    end = time.perf_counter() + seconds

    def play(_: int) -> list[Answer]:
        return list(takewhile(lambda each: each.sent_at < end, solo_guesses(Player(port))))

    with ThreadPoolExecutor(players) as threads:
        return [each for played in threads.map(play, range(players)) for each in played]


def one_round_each(port: int, players: int) -> list[Answer]:
    """They all make their first guess at the same moment."""
    together = threading.Barrier(players)

    def play(_: int) -> list[Answer]:
        player, answers = Player(port), []
        try:
            board = player.open_round()
        finally:
            together.wait()
        while board.get("status") == "playing":
            answers.append(player.guess(board))
            board = json.loads(answers[-1].body)
        return answers

    with ThreadPoolExecutor(players) as threads:
        return [each for played in threads.map(play, range(players)) for each in played]


def processes(home: Home, name: str) -> list[psutil.Process]:
    """Returns the site's processes of that name, such as `web` and `web 2`, and their children."""
    record = home.read(RECORD)
    parents = [psutil.Process(record[each]["pid"]) for each in record if each.startswith(name)]
    return [*parents, *(child for parent in parents for child in parent.children())]


def cpu_seconds(home: Home, name: str) -> float:
    total = 0.0
    for process in processes(home, name):
        with suppress(psutil.NoSuchProcess):  # A child that ended counts in its parent's time.
            total += sum(process.cpu_times()[:4])
    return total


def web_memory(home: Home) -> int:
    return sum(process.memory_info().rss for process in processes(home, "web"))
