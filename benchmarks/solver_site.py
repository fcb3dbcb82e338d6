"""The part of benchmarks.solver that needs a running site: Easy reviews, and their memory."""

import random
import time
from collections.abc import Callable
from itertools import cycle, islice
from statistics import median

import psutil

from benchmarks.players import Json, Player
from benchmarks.site import running_site, throwaway_home
from games.engine.rules import COLOURS
from hosting.local.supervisor import RECORD

Style = Callable[[int, random.Random], str] | None
PATIENCE_SECONDS = 30


def any_code(pegs: int, dice: random.Random) -> str:
    return "".join(dice.choices(list(COLOURS), k=pegs))


def dull_code(pegs: int, dice: random.Random) -> str:
    return "".join(dice.choices(dice.sample(list(COLOURS), 2), [5, 1], k=pegs))


def play(player: Player, board: Json, style: Style, dice: random.Random) -> list[float]:
    """Plays to the end and returns each guess's seconds. With no style, guesses fit the clues."""
    times = []
    while board["status"] == "playing":
        if style:
            guess = {"turn": len(board["rows"]) + 1, "code": style(board["pegs"], dice)}
            answer = player.post(f"/boards/{board['id']}/guesses", **guess)
        else:
            answer = player.guess(board)
        board = answer.json
        times.append(answer.seconds)
    return times


def review(player: Player, board: Json) -> tuple[Json, float]:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (answer := player.request("GET", f"/api/boards/{board['id']}/review")).status == 202:
        if time.monotonic() > deadline:
            break
        time.sleep(0.2)
    return answer.json, answer.seconds


def read_page(player: Player, path: str) -> float:
    answer = player.request("GET", path)
    if answer.status != 200:
        raise RuntimeError(f"{path} answered {answer.status}")
    return answer.seconds


def measure_on_a_site(rounds: int, dice: random.Random) -> None:
    with throwaway_home() as home, running_site("--web=1") as port:
        web, player = psutil.Process(home.read(RECORD)["web"]["pid"]), Player(port)
        for _ in range(5):
            play(player, player.open_round(), None, dice)
            read_page(player, "/play/")
        memory_before = web.memory_info().rss

        guesses, reviews, pages, estimates = [], [], [], 0
        for style in islice(cycle([None, any_code, dull_code]), rounds):
            guesses += play(player, board := player.open_round(), style, dice)
            figures, seconds = review(player, board)
            reviews.append(seconds)
            estimates += sum(row["cost"] is None for row in figures["rows"])
            pages.append(read_page(player, f"/stats/rounds/{board['id']}/"))
        for difficulty in "easy", "medium", "hard":
            board = player.post("/boards", mode="unlimited", difficulty=difficulty).json
            board = player.guess(board).json
            for kind in "nudge", "hint":
                player.post(f"/boards/{board['id']}/{kind}")
            play(player, board, None, dice)
            review(player, board)
            read_page(player, f"/stats/rounds/{board['id']}/")
        growth = (web.memory_info().rss - memory_before) / 2**20

    guess, usual = median(guesses), median(reviews)
    print(f"Median Easy review: {1000 * usual:.0f} ms, with {estimates} rows not exact")
    print(f"  {usual / guess:.2f} times a guess's {1000 * guess:.1f} ms (target: 5)")
    print(f"  {max(reviews):.2f} s at worst (target: 1 s)")
    print(f"  Its page, once stored: {median(pages) / guess:.2f} times a guess")
    print(f"The web process grew by {growth:.1f} MB (target: 20 MB)")
