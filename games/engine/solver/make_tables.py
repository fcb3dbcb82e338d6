"""Writes the files in tables/. The same code always writes the same tables.

Usage: python -m games.engine.solver.make_tables [easy] [medium] [hard]
"""

import sys
from functools import partial

from games.engine.rules import DIFFICULTIES, Variant
from games.engine.solver import lookahead, shipped
from games.engine.solver.canonical import canonical
from games.engine.solver.exact import LOOK_UP_FROM, Budget, Search
from games.engine.solver.position import Position
from games.engine.solver.symmetry import distinct_guesses

PLANNED_ROWS = 2
TREE_WIDTHS = {"medium": (10, 3), "hard": (6,)}


def make_plans(variant: Variant) -> shipped.Plans:
    """The smallest positions come first, so that the larger ones can look them up."""
    plans: shipped.Plans = {}
    for position in sorted(_early_positions(variant), key=len):
        best = Search(position, Budget(), partial(shipped.find_plan, plans)).best()
        form = canonical(position.space, position.possible)
        plans[form.key] = best.total, form.to_canonical(best.guess)
    return plans


def _early_positions(variant: Variant) -> list[Position]:
    start = Position.on(variant)
    found = {canonical(start.space, start.possible).key: start}
    for _ in range(PLANNED_ROWS):
        for position in list(found.values()):
            for guess in map(start.space.text, distinct_guesses(position)):
                for outcome in position.outcomes(guess).values():
                    if len(outcome) >= LOOK_UP_FROM:
                        found.setdefault(canonical(start.space, outcome.possible).key, outcome)
    return list(found.values())


def make_tree(position: Position, widths: tuple[int, ...], branch: str = "") -> shipped.Tree:
    """Plays perfectly once few codes are left. Positions of two codes need no entry."""
    if len(position) <= 2:
        return {}
    if len(position) <= lookahead.FEW_CODES:
        guess = Search(position, Budget()).best().guess
    else:
        guess = lookahead.plan(position, widths, Budget()).guess
    tree = {branch: guess}
    for clue, outcome in position.outcomes(guess).items():
        tree |= make_tree(outcome, widths, shipped.branch_after(branch, clue))
    return tree


def main(names: list[str]) -> None:
    for name in names:
        variant = DIFFICULTIES[name].variant
        start = Position.on(variant)
        if name in TREE_WIDTHS:
            shipped.write(shipped.path_of(start.space, "tree"), make_tree(start, TREE_WIDTHS[name]))
        else:
            shipped.write(shipped.path_of(start.space, "plans"), make_plans(variant))


if __name__ == "__main__":
    main(sys.argv[1:] or list(DIFFICULTIES))
