"""Simulates honest players and cheats against the fair-play flags. Takes several minutes.

Usage: .venv/bin/python -m benchmarks.fair_play [players of each kind] [board, such as 3x4]

Each way of playing meets every secret once, and each of those rounds gets its real review. A
player's rounds are drawn from them, which is the same as drawing secrets at random.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, replace
from functools import cache
from itertools import islice
from random import Random
from statistics import median

from games.engine import bots, rules
from games.engine.solver.position import Position, Row
from games.engine.solver.review import RowReview, review_on
from moderation.fair_play import FLAG_AT, ROUNDS, Round, odds_by_round

Player = Callable[[Random], Round]
FORGETFUL, CAREFUL, SOUND, PERFECT = 1, 3, 4, 5
NEVER = 99
CHEATS_PER_HONEST = 0.05


@cache
def _reviewed(variant: rules.Variant, rows: tuple[Row, ...]) -> list[RowReview]:
    return review_on(variant, rows).rows


@cache
def _choice(variant: rules.Variant, level: int, rows: tuple[Row, ...]) -> str:
    return bots.choose(level, variant, rows, Random(repr(rows)))


@cache
def every_round(variant: rules.Variant, level: int, answers_on: int = NEVER) -> list[Round]:
    """Plays every secret as that bot would. A cheat gives the secret on turn `answers_on`."""
    rounds = []
    for secret in Position.on(variant).codes():
        rows: tuple[Row, ...] = ()
        while len(rows) < variant.max_guesses and not (rows and rows[-1][0] == secret):
            guess = secret if len(rows) + 1 == answers_on else _choice(variant, level, rows)
            rows += ((guess, rules.clue_for(secret, guess)),)
        rounds.append(Round(_reviewed(variant, rows), rows[-1][0] == secret, seconds=0))
    return rounds


def player(rounds: Sequence[Round], seconds_a_row: float) -> Player:
    """Simulates a player whose pace is within a factor of 1.5 of the usual on two boards in 3."""

    def play(chance: Random) -> Round:
        played = chance.choice(rounds)
        pace = seconds_a_row * chance.lognormvariate(0, 0.4)
        return replace(played, seconds=pace * (len(played.rows) - 1))

    return play


def sometimes(share: float, cheat: Player, honest: Player) -> Player:
    return lambda chance: (cheat if chance.random() < share else honest)(chance)


def honest_players(variant: rules.Variant) -> dict[str, Player]:
    return {
        "Heeds the last clue, 20 s a row": player(every_round(variant, FORGETFUL), 20),
        "Heeds three clues, 15 s a row": player(every_round(variant, CAREFUL), 15),
        "Heeds every clue, 10 s a row": player(every_round(variant, SOUND), 10),
        "Heeds every clue, 4 s a row": player(every_round(variant, SOUND), 4),
        "Perfect, 6 s a row": player(every_round(variant, PERFECT), 6),
    }


def cheats(variant: rules.Variant) -> dict[str, Player]:
    def knows(row: int) -> Player:
        return player(every_round(variant, SOUND, row), 10)

    return {
        **{f"Knows the code, gives it on row {row}": knows(row) for row in (1, 2, 3, 4)},
        "Knows one code in 5, gives it on row 2": sometimes(0.2, knows(2), knows(NEVER)),
        "Knows one code in 5, gives it on row 3": sometimes(0.2, knows(3), knows(NEVER)),
        "Solver, 0.5 s a row": player(every_round(variant, PERFECT), 0.5),
        "Solver, 2 s a row": player(every_round(variant, PERFECT), 2),
        "Solver, 3 s a row": player(every_round(variant, PERFECT), 3),
    }


def flagged_after(play: Player, players: int, seed: int = 1) -> list[int]:
    """Returns how many boards each flagged player had played by then."""
    chance, caught = Random(seed), []

    def rounds() -> Iterator[Round]:
        while True:
            yield play(chance)

    for _ in range(players):
        history = enumerate(odds_by_round(islice(rounds(), ROUNDS)), start=1)
        if number := next(
            (number for number, odds in history if max(astuple(odds)) >= FLAG_AT), None
        ):
            caught.append(number)
    return caught


def main() -> None:
    players = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    variant = rules.LEVELS[sys.argv[2] if len(sys.argv) > 2 else "easy"].variant
    for name, play in honest_players(variant).items():
        print(f"{name:42}{len(flagged_after(play, players)):6} of {players} flagged", flush=True)
    tried = max(1, round(players * CHEATS_PER_HONEST))
    for name, play in cheats(variant).items():
        caught = flagged_after(play, tried)
        soon = f", at a median of round {median(caught):.0f}" if caught else ""
        print(f"{name:42}{len(caught):6} of {tried} flagged{soon}", flush=True)


if __name__ == "__main__":
    main()
