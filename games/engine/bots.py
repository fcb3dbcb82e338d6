"""How the five bots choose their guesses, and how long they take."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.rules import DIFFICULTIES, Variant, clue_for
from games.engine.solver.perfect_play import EXACT_WORK, next_guess
from games.engine.solver.position import Position, Row

LEVELS = range(1, 6)
CLUES_REMEMBERED = {1: 1, 2: 2, 3: 3}
SECONDS_A_GUESS = {1: 26, 2: 23, 3: 20, 4: 17, 5: 14}
USUAL_PEGS = 4
WITH_TABLES = {difficulty.variant for difficulty in DIFFICULTIES.values()}
WORK_WITHOUT_TABLES = EXACT_WORK / 10
"""It is kept small, because a player waits while the bot's whole round is planned."""


@dataclass(frozen=True)
class Move:
    code: str
    second: float
    """This is counted from the start of the race."""


def choose(level: int, variant: Variant, rows: Sequence[Row], chance: Random) -> str:
    """Chooses a guess from the clues alone."""
    if level == LEVELS[-1]:
        work = EXACT_WORK if variant in WITH_TABLES else WORK_WITHOUT_TABLES
        return next_guess(Position.on(variant, rows), work)
    remembered = Position.on(variant, rows[-CLUES_REMEMBERED.get(level, len(rows)) :])
    tried = {code for code, _ in rows}
    while (
        code := remembered.space.text(remembered.possible[chance.randrange(len(remembered))])
    ) in tried:
        continue
    return code


def play(level: int, variant: Variant, secret: str, chance: Random) -> list[Move]:
    """Plays a whole round. The secret is used only to score the guesses."""
    rows: list[Row] = []
    moves, clock = list[Move](), 0.0
    while len(rows) < variant.max_guesses and not (rows and rows[-1][0] == secret):
        code = choose(level, variant, rows, chance)
        clock += _pause(level, variant, len(rows), chance)
        rows.append((code, clue_for(secret, code)))
        moves.append(Move(code, round(clock, 1)))
    return moves


def _pause(level: int, variant: Variant, played: int, chance: Random) -> float:
    """Like a person, it opens quickly and thinks longer once there are clues."""
    effort = min(1, 0.35 + 0.3 * played) * variant.pegs / USUAL_PEGS
    return SECONDS_A_GUESS[level] * effort * chance.uniform(0.7, 1.3)
