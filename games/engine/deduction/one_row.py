"""The rules that look at one row, or at none."""

from collections.abc import Iterator, Mapping

from games.engine.deduction.knowledge import Cell, Count, Knowledge
from games.engine.deduction.steps import Inference, Reason, RowFacts, Why, counts_of


def blank(known: Knowledge, row: RowFacts) -> Iterator[Inference]:
    if not row.marks:
        yield Reason(Why.BLANK, (row.number,)), known.at_most(dict.fromkeys(row.colours, 0))


def no_exact(known: Knowledge, row: RowFacts) -> Iterator[Inference]:
    if not row.dots:
        yield Reason(Why.NO_DOTS, (row.number,)), known.not_at(row.cells)


def counts(known: Knowledge, row: RowFacts) -> Iterator[Inference]:
    """A colour earns a mark for each of its pegs in the row or in the code, whichever is fewer."""
    rows, pegs = (row.number,), known.variant.pegs
    if len(row.colours) == 1:
        exact = dict.fromkeys(row.colours, row.dots)
        yield Reason(Why.ONE_COLOUR, rows, counts=counts_of(exact)), known.exactly(exact)
    if row.marks == pegs:
        yield Reason(Why.ALL_MARKED, rows), known.exactly(row.colours)
        all_colours = {colour: row.colours[colour] for colour in known.most}
        yield Reason(Why.ALL_MARKED, rows), known.at_most(all_colours)

    sure, at_best = marks_from(row, known.least), marks_from(row, known.most)
    if row.marks and sum(sure.values()) == row.marks:
        spare = {colour: marks for colour, marks in sure.items() if marks < row.colours[colour]}
        yield Reason(Why.MARKS_EXPLAINED, rows, counts=counts_of(sure)), known.at_most(spare)
    if sum(at_best.values()) == row.marks:
        yield Reason(Why.MARKS_NEEDED, rows, row.marks), known.at_least(at_best)
    for colour, in_row in row.colours.items():
        others = sum(at_best.values()) - at_best[colour]
        if finding := known.at_least({colour: row.marks - others}):
            yield Reason(Why.OTHERS_FALL_SHORT, rows, others, colours=(colour,)), finding
        left = row.marks - sum(sure.values()) + sure[colour]
        if left < in_row and (finding := known.at_most({colour: left})):
            yield Reason(Why.TOO_FEW_MARKS, rows, left, counts=(Count(colour, in_row),)), finding

    rest = {colour: max(0, least - row.colours[colour]) for colour, least in known.least.items()}
    if row.marks and any(rest.values()) and row.marks + sum(rest.values()) == pegs:
        most = {colour: row.colours[colour] + extra for colour, extra in rest.items()}
        yield Reason(Why.REST_KNOWN, rows, row.marks, counts=counts_of(rest)), known.at_most(most)


def accounted(known: Knowledge, row: RowFacts) -> Iterator[Inference]:
    rows, sure, open_cells = (row.number,), row.cells & known.placed, row.cells & known.cells
    if sure and len(sure) == row.dots:
        reason = Reason(Why.DOTS_EXPLAINED, rows, cells=tuple(sorted(sure)))
        yield reason, known.not_at(row.cells - sure)
    if len(open_cells) == row.dots:
        yield Reason(Why.DOTS_NEEDED, rows, row.dots), known.at(open_cells)
    if row.rings:
        return
    for wrong in sorted(row.cells - known.cells):
        elsewhere = [cell for cell in known.cells - row.cells if cell.colour == wrong.colour]
        yield Reason(Why.NO_RINGS_FOR_WRONG, rows, cells=(wrong,)), known.not_at(elsewhere)
    for colour, marks in marks_from(row, known.least).items():
        own = [cell for cell in open_cells if cell.colour == colour]
        if marks == len(own) > 0:
            yield (
                Reason(Why.NO_RINGS_FOR_KNOWN, rows, counts=(Count(colour, marks),)),
                known.at(own),
            )


def tally(known: Knowledge) -> Iterator[Inference]:
    """Yields what follows from the counts and the grid alone, without any row."""
    pegs = known.variant.pegs
    if sum(known.least.values()) == pegs:
        reason = Reason(Why.CODE_FULL, counts=counts_of(dict(known.least)))
        yield reason, known.at_most(known.least)
    for colour, least in known.least.items():
        own: list[Cell] = [cell for cell in known.cells if cell.colour == colour]
        placed = known.placed.intersection(own)
        if len(placed) < len(own) == least:
            yield Reason(Why.ONLY_PLACES, counts=(Count(colour, least),)), known.at(own)
        if len(own) > len(placed) == known.most[colour]:
            reason = Reason(Why.ALL_PLACED, counts=(Count(colour, len(placed)),))
            yield reason, known.not_at(set(own) - placed)
        others = sum(known.most.values()) - known.most[colour]
        if pegs - others > least:
            reason = Reason(Why.MUST_FILL, number=others, colours=(colour,))
            yield reason, known.at_least({colour: pegs - others})


def marks_from(row: RowFacts, in_code: Mapping[str, int]) -> dict[str, int]:
    return {colour: min(pegs, in_code[colour]) for colour, pegs in row.colours.items()}


def can_hold(known: Knowledge, row: RowFacts) -> bool:
    """False if the row plainly could not have earned its clue."""
    sure = sum(marks_from(row, known.least).values())
    unmatched = sum(known.least.values()) - sure
    return (
        len(row.cells & known.placed) <= row.dots <= len(row.cells & known.cells)
        and sure <= row.marks <= sum(marks_from(row, known.most).values())
        and row.marks + unmatched <= known.variant.pegs
    )
