"""Run by benchmarks.solver in the peer's own environment. Prints seconds for each secret."""

import json
import sys
import time

from jpype.types import JInt
from mastermind.jvm import Feedback, MastermindSession

COLOURS = PEGS = 6


def second_guess_seconds(secret: str) -> float:
    hidden = int("".join(str(int(digit) - 1) for digit in secret), COLOURS)
    game = MastermindSession(COLOURS, PEGS)
    opening = game.suggestGuess()
    clue = Feedback.getFeedback(opening, hidden, COLOURS, PEGS, JInt[COLOURS])
    game.recordGuess(opening, clue)
    start = time.perf_counter()
    game.suggestGuess()
    return time.perf_counter() - start


if __name__ == "__main__":
    second_guess_seconds(sys.argv[1])  # Lets its Java runtime warm up.
    print(json.dumps([second_guess_seconds(secret) for secret in sys.argv[1:]]))
