"""The rules that compare two rows: a change in the clue comes from the change in the pegs."""

from collections.abc import Iterator

from games.engine.deduction.knowledge import Knowledge
from games.engine.deduction.steps import Inference, Reason, RowFacts, Why, counts_of


def compared(known: Knowledge, one: RowFacts, other: RowFacts) -> Iterator[Inference]:
    """It is called with each pair of rows in both orders."""
    if one.dots >= other.dots:
        yield from _dots(known, one, other)
    if one.marks >= other.marks:
        yield from _marks(known, one, other)
    is_all = one.marks + other.marks == known.variant.pegs
    if is_all and one.number < other.number and not one.colours & other.colours:
        most = {colour: one.colours[colour] + other.colours[colour] for colour in known.most}
        yield Reason(Why.MARKS_TOGETHER, (one.number, other.number)), known.at_most(most)


def _dots(known: Knowledge, one: RowFacts, other: RowFacts) -> Iterator[Inference]:
    own, others = one.cells - other.cells, other.cells - one.cells
    extra, may_gain = one.dots - other.dots, own & known.cells
    if not own:
        return
    places = tuple(sorted(cell.place for cell in own))
    reason = Reason(Why.DOTS_DIFFER, (one.number, other.number), extra, places=places)
    if len(may_gain) - len(others & known.placed) == extra:
        yield reason, known.at(may_gain)
        yield reason, known.not_at(others - known.placed)
    elif len(own) == 1 and not extra:
        yield reason, known.not_at(own | others)


def _marks(known: Knowledge, one: RowFacts, other: RowFacts) -> Iterator[Inference]:
    """If the clue gained as many marks as the changed pegs could earn, each earned its most."""
    changes = {colour: one.colours[colour] - other.colours[colour] for colour in known.most}
    at_least, at_most, most_extra = {}, {}, 0
    for colour, change in changes.items():
        here, there = one.colours[colour], other.colours[colour]
        if change > 0 and (best := min(here, known.most[colour])) > there:
            at_least[colour] = best
            most_extra += best - there
        elif change < 0:
            best = max(here, known.least[colour])
            most_extra -= min(best, there) - here
            if best < there:
                at_most[colour] = best
    if most_extra == one.marks - other.marks and any(changes.values()):
        rows = (one.number, other.number)
        reason = Reason(Why.MARKS_DIFFER, rows, most_extra, counts=counts_of(changes))
        yield reason, known.at_least(at_least)
        yield reason, known.at_most(at_most)
