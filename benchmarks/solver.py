"""Reviews against a guess and against a peer, and the engine over every secret.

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

from benchmarks.solver_site import dull_code, measure_on_a_site
from benchmarks.timing import seconds
from games.engine.rules import COLOURS, DIFFICULTIES, HARD, Variant, clue_for
from games.engine.solver.perfect_play import next_guess, play_out
from games.engine.solver.position import Position, Row
from games.engine.solver.review import review_on
from games.engine.solver.symmetry import distinct_guesses
from tests.games.solver.playout import wins_by_turn

GAMES = 21
EASY_ROUNDS = 60
PEER = "mastermind-ai==2.2.2"

Game = tuple[str, list[Row]]

dice = random.Random(6)


def random_code() -> str:
    return "".join(dice.choices(list(COLOURS), k=HARD.pegs))


def careful_game(secret: str) -> list[Row]:
    """Each guess is any code that fits the clues so far, as a good player's would be."""
    rows: list[Row] = []
    while not rows or rows[-1][0] != secret:
        position = Position.on(Variant(HARD.pegs), rows)
        guess = position.space.text(dice.choice(position.possible))
        rows.append((guess, clue_for(secret, guess)))
    return rows


def wasteful_game(secret: str) -> list[Row]:
    """Each guess is the one, of many tried, that leaves the next search the most work."""
    position, rows = Position.on(Variant(HARD.pegs)), []

    def work(guess: str) -> int:
        left = position.after(guess, clue_for(secret, guess))
        return 0 if left is position else len(left) * len(distinct_guesses(left))

    guess = random_code()
    for _ in range(HARD.max_guesses):
        near = [guess[:n] + colour + guess[n + 1 :] for n in range(HARD.pegs) for colour in COLOURS]
        guess = max([*near, *(random_code() for _ in range(60))], key=work)
        rows.append((guess, clue_for(secret, guess)))
        position = position.after(*rows[-1])
    return rows


def dull_game(secret: str) -> list[Row]:
    """Guesses of nearly one colour leave codes that are hard to tell apart."""
    guesses = [dull_code(HARD.pegs, dice) for _ in range(HARD.max_guesses)]
    return [(guess, clue_for(secret, guess)) for guess in guesses]


def review_seconds(game: Game) -> float:
    """Times everything that the worker computes for a review."""
    secret, rows = game
    return seconds(lambda: (review_on(Variant(HARD.pegs), rows), play_out(HARD.variant, secret)))


def review_alone(game: Game) -> tuple[float, float]:
    """Returns a review's seconds and peak megabytes. Call it in a fresh process."""
    took = review_seconds(game)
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
    parser.add_argument("--quick", action="store_true", help="few games, and no totals")
    options = parser.parse_args()

    measure_on_a_site(6 if options.quick else EASY_ROUNDS, dice)

    secrets = [random_code() for _ in range(3 if options.quick else GAMES)]
    review = statistics.median(review_seconds((secret, careful_game(secret))) for secret in secrets)
    print(f"Median review of a Hard game: {review:.3f} s")
    if options.peer:
        peer = statistics.median(peer_seconds(options.peer, secrets))
        print(f"  {review / peer:.2f} of the {peer:.3f} s of {PEER}'s second guess (target: 0.25)")

    games = [
        (secret, play(secret)) for secret in secrets[:10] for play in (wasteful_game, dull_game)
    ]
    slowest = max(games, key=review_seconds)
    with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
        took, megabytes = fresh.submit(review_alone, slowest).result()
    print(f"Slowest history, on {slowest[0]}: {' '.join(guess for guess, _ in slowest[1])}")
    print(f"  {took:.2f} s and {megabytes:.0f} MB (targets: 3 s and 400 MB)")

    for level in () if options.quick else DIFFICULTIES.values():
        wins = wins_by_turn(Position.on(level.variant), next_guess)
        total = sum(turn * count for turn, count in wins.items())
        print(f"{level.name.capitalize()}: {total} guesses for every secret, {max(wins)} at most")


if __name__ == "__main__":
    main()
