"""The first two steps of a hint: where to look, and what follows from it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from games import explanations
from games.engine.deduction.explainer import explain
from games.engine.deduction.knowledge import Knowledge
from games.engine.deduction.steps import Group, Rule, grouped
from games.engine.rules import Variant
from games.engine.solver.position import Row


class CellOut(BaseModel):
    place: int
    colour: int


class Nudge(BaseModel):
    rows: list[int] = Field(description="Where to look. Empty if nothing can be worked out.")
    look: str
    follows: str
    removes: list[CellOut] = Field(description="What follows, as colours ruled out of places.")


def nudge_for(variant: Variant, rows: Sequence[Row]) -> Nudge:
    if not rows:
        look = _("There are no clues yet, so any code is possible.")
        follows = _("A good first guess tries a few colours, and repeats at least one.")
        if not variant.repeats:
            follows = _("Every first guess is as good as any other.")
        return Nudge(rows=[], look=look, follows=follows, removes=[])
    if (group := _newest_thought(variant, rows)) is None:
        look = _("Look at every row. Which codes would give all those clues?")
        follows = _("Nothing simple can be crossed out yet. Try a code that fits every row.")
        return Nudge(rows=[], look=look, follows=follows, removes=[])
    return Nudge(
        rows=list(group.rows),
        look=explanations.where_to_look(group.rows),
        follows=" ".join(explanations.sentences(group.steps)),
        removes=[CellOut(place=place, colour=int(colour)) for place, colour in group.removes],
    )


def _up_to_a_crossing_out(group: Group) -> Group:
    """Keeps only the steps up to the first that rules a cell out, to save room on a phone."""
    counts = (count for count, step in enumerate(group.steps, start=1) if step.removes)
    return Group(group.steps[: next(counts, 1)])


def _newest_thought(variant: Variant, rows: Sequence[Row]) -> Group | None:
    """Finds the first deduction that the latest row allows, or else the newest earlier one."""
    known, newest = Knowledge.at_start(variant), None
    for count in range(1, len(rows) + 1):
        if steps := list(explain(variant, rows[:count], Rule.COMPARED, known)):
            known, newest = steps[-1].after, _up_to_a_crossing_out(grouped(steps)[0])
        elif count == len(rows) and (
            step := next(explain(variant, rows, Rule.SUPPOSE, known), None)
        ):
            newest = Group((step,))
    return newest
