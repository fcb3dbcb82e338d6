"""The cost of a guess, a perfect guess, and the move that hints play, on a board of any shape."""

from contextlib import suppress
from typing import NamedTuple

from games.engine.rules import Variant, clue_for
from games.engine.solver import lookahead, shipped
from games.engine.solver.exact import Budget, OutOfBudget, Search
from games.engine.solver.position import Position, cached_by_position

EXACT_BOARD = 1296
"""On a board of no more codes than this, every row is searched."""
EXACT_LEFT = lookahead.FEW_CODES
EXACT_WORK = 600_000
LOOKAHEAD_WIDTH = 8


class GuessCost(NamedTuple):
    cost: float
    """How many more guesses the round takes on average than after a perfect guess."""
    perfect_code: str


def judge(position: Position, guess: str, work: float = EXACT_WORK) -> GuessCost | None:
    """Returns None if too many codes are left, or if the search needs more work than this."""
    if len(position) == len(position.space.codes) <= EXACT_BOARD:
        return _judge_opening(position, _pattern_of(guess), work)
    return _judge(position, guess, work)


def _judge(position: Position, guess: str, work: float) -> GuessCost | None:
    if search := _exact_search(position, work):
        with suppress(OutOfBudget):
            best = search.best()
            return GuessCost((search.total_after(guess) - best.total) / len(position), best.guess)
    return None


_judge_opening = cached_by_position(_judge)


def _pattern_of(guess: str) -> str:
    """Before any clue, 6463 is as good a guess as 1123."""
    counts = sorted(map(guess.count, set(guess)), reverse=True)
    return "".join(str(colour) * count for colour, count in enumerate(counts, start=1))


def perfect_guess(position: Position, work: float = EXACT_WORK) -> str | None:
    if search := _exact_search(position, work):
        with suppress(OutOfBudget):
            return search.best().guess
    return None


def next_guess(position: Position, work: float = EXACT_WORK) -> str:
    """Returns a perfect guess if one is known, and otherwise the best that the budget finds."""
    known = shipped.tree_guess(position) or perfect_guess(position, work)
    return known or _look_ahead(position, work / 2)


def play_out(variant: Variant, secret: str) -> list[str]:
    """Returns the guesses that `next_guess` would make against this secret."""
    position, guesses = Position.on(variant), list[str]()
    while secret not in guesses:
        guesses.append(guess := next_guess(position))
        position = position.after(guess, clue_for(secret, guess))
    return guesses


def _exact_search(position: Position, work: float) -> Search | None:
    if len(position) > EXACT_LEFT and len(position.space.codes) > EXACT_BOARD:
        return None
    return Search(position, Budget(work), shipped.perfect_plan)


def _look_ahead(position: Position, work: float) -> str:
    guesses = lookahead.shortlist(position, LOOKAHEAD_WIDTH, Budget())
    budget, totals = Budget(work), {}
    with suppress(OutOfBudget):
        # It takes two totals to choose between guesses, so do not begin what cannot end.
        Budget(work).spend(2 * lookahead.least_work(position))
        for guess in guesses:
            totals[guess] = lookahead.total_after(position, guess, (), budget)
    return min(totals, key=totals.__getitem__, default=guesses[0])
