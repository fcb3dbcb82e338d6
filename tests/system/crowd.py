"""Players who keep guessing through a fault, retrying as the browser does."""

import math
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx

from tests.helpers import wait_for
from tests.system.site import Visitor

CODES = [f"{one}{other}{one}{other}12" for one in "1234" for other in "456"]
LONGEST_SECONDS = 400
# A fault strikes just after `carries_on`, so the crowd is at its busiest then. Later it slows down.
BUSY_SECONDS, BUSY_PAUSE, CALM_PAUSE = 1, 0.03, 1


class Crowd:
    def __init__(self, site, size=6):
        self.site = site
        self.acknowledged = [[] for _ in range(size)]
        self.statuses = Counter()
        self.stopping = threading.Event()
        self.deadline = time.monotonic() + LONGEST_SECONDS
        self.busy_until = math.inf
        self.threads = ThreadPoolExecutor(size)

    def __enter__(self):
        self.games = [self.threads.submit(self.play, rows) for rows in self.acknowledged]
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self.deadline = time.monotonic() + 30
        for game in self.games:
            game.result()

    def play(self, acknowledged):
        player = Visitor(self.site.url)
        board = player.call("/boards", mode="unlimited", difficulty="hard")
        while not self.stopping.wait(
            BUSY_PAUSE if time.monotonic() < self.busy_until else CALM_PAUSE
        ):
            if board["status"] != "playing":
                board = self.persist(player, "/boards", mode="unlimited", difficulty="hard")
            turn = len(board["rows"]) + 1
            guess = {"turn": turn, "code": CODES[turn - 1]}
            board = self.persist(player, f"/boards/{board['id']}/guesses", **guess)
            assert len(board["rows"]) == turn
            acknowledged.append((board["id"], turn, guess["code"]))

    def persist(self, player, path, **body):
        while time.monotonic() < self.deadline:
            try:
                answer = player.ask(path, **body)
            except httpx.TransportError:
                self.statuses["no answer"] += 1
            else:
                self.statuses[answer.status_code] += 1
                if answer.status_code not in (429, 503):
                    return answer.raise_for_status().json()
            time.sleep(0.2)
        raise AssertionError("the site never came back")

    def carries_on(self):
        """Waits until the site has accepted several more guesses from every player."""
        before = [len(rows) for rows in self.acknowledged]

        def all_have():
            for game in self.games:
                if game.done():
                    game.result()
            return all(len(rows) > n + 3 for rows, n in zip(self.acknowledged, before, strict=True))

        self.busy_until = math.inf
        wait_for(all_have, 60)
        self.busy_until = time.monotonic() + BUSY_SECONDS

    def check_against_the_database(self):
        stored = self.site.query(
            "SELECT board_id::text, turn, code FROM games_guess WHERE length(code) = 6"
        )
        assert sorted(stored) == sorted(row for rows in self.acknowledged for row in rows)
        finished = (
            "SELECT count(*) FROM games_board WHERE status <> 'playing' AND difficulty = 'hard'"
        )
        results = "SELECT count(*) FROM games_result WHERE difficulty = 'hard'"
        assert self.site.query(finished) == self.site.query(results)
