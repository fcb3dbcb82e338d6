"""What `make_tables` worked out beforehand. Each file is read when it is first needed."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

from games.engine.rules import Clue
from games.engine.solver.canonical import canonical
from games.engine.solver.exact import Plan
from games.engine.solver.position import Position
from games.engine.solver.space import Codes, Space

FOLDER = Path(__file__).parent / "tables"

Plans = dict[str, tuple[int, str]]
"""Perfect play: a total and a guess for each canonical set of codes."""
Tree = dict[str, str]
"""A guess for each run of clues that the tree's own guesses can earn."""


def perfect_plan(space: Space, codes: Codes) -> Plan | None:
    return find_plan(_read(path_of(space, "plans")), space, codes)


def find_plan(plans: Plans, space: Space, codes: Codes) -> Plan | None:
    if not plans:
        return None
    form = canonical(space, codes)
    if form.key not in plans:
        return None
    total, guess = plans[form.key]
    return Plan(total, form.from_canonical(guess))


def tree_guess(position: Position) -> str | None:
    """Returns the stored tree's guess, or None if the player has guessed differently."""
    tree: Tree = _read(path_of(position.space, "tree"))
    branch = ""
    for guess, clue in position.rows:
        if tree.get(branch) != guess:
            return None
        branch = branch_after(branch, clue)
    return tree.get(branch)


def branch_after(branch: str, clue: Clue) -> str:
    return f"{branch}{clue.exact}{clue.misplaced}"


def path_of(space: Space, kind: str) -> Path:
    shape = f"{space.pegs}x{space.colours}{'' if space.repeats else '-no-repeats'}"
    return FOLDER / f"{shape}-{kind}.json.gz"


def write(path: Path, table: Plans | Tree) -> None:
    text = json.dumps(table, separators=(",", ":"), sort_keys=True)
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


@cache
def _read(path: Path) -> dict[str, Any]:
    """Most shapes have no table."""
    return json.loads(gzip.decompress(path.read_bytes())) if path.exists() else {}
