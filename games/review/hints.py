"""The best next guess for some rows. It is given no board, and so no secret."""

from collections.abc import Sequence

from common.models import digest
from games.engine import rules
from games.engine.solver.perfect_play import next_guess
from games.engine.solver.position import Position, Row
from games.review import search_limits, worker_answers


def hint_for(variant: rules.Variant, rows: Sequence[Row]) -> str | None:
    """Returns None if the worker has not answered in time."""
    if search_limits.is_light(variant):
        return next_guess(Position.on(variant, rows))
    arguments = variant.pegs, rows, variant.colours, variant.repeats
    hint: str | None = worker_answers.ask(_key(variant, rows), "games.tasks.find_hint", *arguments)
    return hint


def find_and_keep(variant: rules.Variant, rows: Sequence[Row]) -> None:
    worker_answers.keep(_key(variant, rows), lambda: next_guess(Position.on(variant, rows)))


def _key(variant: rules.Variant, rows: Sequence[Row]) -> str:
    return f"hint:{digest(variant.pegs, variant.colours, variant.repeats, list(rows))}"
