"""Plays a way of choosing guesses against every secret."""

from collections import Counter
from collections.abc import Callable

from games.engine.solver.position import Position


def wins_by_turn(position: Position, choose: Callable[[Position], str]) -> Counter[int]:
    """How many of the possible secrets are cracked in one guess, in two, and so on."""
    guess = choose(position)
    wins: Counter[int] = Counter()
    for clue in position.split(guess):
        if clue.exact == position.space.pegs:
            wins[1] += 1
        else:
            later = wins_by_turn(position.after(guess, clue), choose)
            wins.update({turn + 1: count for turn, count in later.items()})
    return wins
