"""The solver against itself without shortcuts, against a peer, and over every secret.

Usage: .venv/bin/python -m benchmarks.solver [--peer PYTHON_3_12] [--quick]
"""

import argparse
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.timing import seconds
from games.rules import COLOURS, HARD, MEDIUM, score_guess
from games.solver.playout import wins_by_turn
from games.solver.position import Position, Row
from games.solver.review import review_round
from games.solver.search import best_guess, best_guess_without_shortcuts
from games.solver.symmetry import distinct_guesses

GAMES = 21
PUBLISHED_TOTALS = {MEDIUM: 37137, HARD: 243157}
PEER = "mastermind-ai==2.2.2"

dice = random.Random(6)


def random_code() -> str:
    return "".join(dice.choices(list(COLOURS), k=HARD.pegs))


def careful_game(secret: str) -> list[Row]:
    """Each guess is any code that fits the clues so far, as a good player's would be."""
    rows: list[Row] = []
    while not rows or rows[-1][0] != secret:
        position = Position.of(HARD.pegs, rows)
        guess = position.space.text(dice.choice(position.possible))
        rows.append((guess, score_guess(secret, guess)))
    return rows


def wasteful_game(secret: str) -> list[Row]:
    """Each guess is the one, of many tried, that leaves the next search the most work."""
    position, rows = Position.of(HARD.pegs), []

    def work(guess: str) -> int:
        left = position.after(guess, score_guess(secret, guess))
        return 0 if left is position else len(left) * len(distinct_guesses(left))

    guess = random_code()
    for _ in range(HARD.max_guesses):
        near = [guess[:n] + colour + guess[n + 1 :] for n in range(HARD.pegs) for colour in COLOURS]
        guess = max([*near, *(random_code() for _ in range(60))], key=work)
        rows.append((guess, score_guess(secret, guess)))
        position = position.after(*rows[-1])
    return rows


def review_seconds(rows: list[Row]) -> float:
    return seconds(lambda: review_round(HARD.pegs, rows))


def review_alone(rows: list[Row]) -> tuple[float, float]:
    """Seconds and peak megabytes, for a process that has done nothing else."""
    took = review_seconds(rows)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return took, peak / (2**20 if sys.platform == "darwin" else 2**10)


def peer_seconds(python: str, secrets: list[str]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([python, "-m", "venv", folder], check=True)
        subprocess.run([f"{folder}/bin/pip", "install", "-qq", PEER], check=True)
        command = [f"{folder}/bin/python", Path(__file__).with_name("solver_peer.py"), *secrets]
        printed = subprocess.run(command, check=True, capture_output=True).stdout
    return list(json.loads(printed.splitlines()[-1]))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--peer", metavar="PYTHON", help=f"Python 3.12 or newer, to time {PEER}")
    parser.add_argument("--quick", action="store_true", help="leave out the totals")
    options = parser.parse_args()

    secrets = [random_code() for _ in range(GAMES)]
    games = [careful_game(secret) for secret in secrets]
    tuned = statistics.median(map(review_seconds, games))
    plain = statistics.median(
        seconds(lambda rows=rows: review_round(HARD.pegs, rows, best_guess_without_shortcuts))
        for rows in games
    )
    print(f"Median review of a Hard game: {tuned:.3f} s")
    print(f"Without symmetry and caches: {plain:.2f} s, {plain / tuned:.0f} times as long")

    if options.peer:
        peer = statistics.median(peer_seconds(options.peer, secrets))
        print(f"Median second guess by {PEER}: {peer:.3f} s; a review takes {tuned / peer:.2f}")

    slowest = max(map(wasteful_game, secrets), key=review_seconds)
    with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
        took, megabytes = fresh.submit(review_alone, slowest).result()
    print(f"Slowest history: {' '.join(guess for guess, _ in slowest)}")
    print(f"  {took:.2f} s, {took / plain:.2f} of a plain median game, {megabytes:.0f} MB at most")

    for level, published in () if options.quick else PUBLISHED_TOTALS.items():
        wins = wins_by_turn(Position.of(level.pegs), best_guess)
        total = sum(turn * count for turn, count in wins.items())
        print(f"{level.label}: {total} guesses (published: {published}), {max(wins)} at most")


if __name__ == "__main__":
    main()
