"""Explains some rows by taking the simplest step there is, until none is left."""

from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from games.engine.deduction import one_row, two_rows
from games.engine.deduction.knowledge import Cell, Claim, Finding, Knowledge
from games.engine.deduction.steps import Inference, Reason, RowFacts, Rule, Step, Why, facts_of
from games.engine.rules import Variant
from games.engine.solver.position import Position, Row

LONGEST_CHAIN = 6


def explain(
    variant: Variant,
    rows: Sequence[Row],
    hardest: Rule = Rule.SEARCH,
    known: Knowledge | None = None,
    longest_chain: int = LONGEST_CHAIN,
) -> Iterator[Step]:
    """Each step is worked out when it is asked for. Some code must fit the rows.

    With every rule allowed, the last step leaves just the cells that some fitting code has.
    `known` carries on from an earlier step, of these rows or of the first of them.
    """
    known, lines = known or Knowledge.at_start(variant), facts_of(rows)
    true_cells = None
    while not known.code:
        step = _plain_step(known, lines, hardest)
        if step is None and hardest >= Rule.SUPPOSE:
            true_cells = true_cells or possible_cells(Position.on(variant, rows))
            false_cells = sorted(known.cells - true_cells)
            step = _supposing(known, lines, false_cells, longest_chain)
            if step is None and false_cells and hardest >= Rule.SEARCH:
                step = _searching(known, rows, false_cells[0])
        if step is None:
            return
        yield step
        known = step.after


def possible_cells(position: Position) -> frozenset[Cell]:
    """Returns every colour and place that some possible code has, without explaining why."""
    digits = position.space.digits[position.possible]
    return frozenset(
        Cell(place, str(colour + 1))
        for place, column in enumerate(digits.T, start=1)
        for colour in np.flatnonzero(np.bincount(column))
    )


def _plain_step(known: Knowledge, lines: list[RowFacts], hardest: Rule) -> Step | None:
    for reason, finding in inferences(known, lines, hardest):
        if finding:
            return Step(reason, finding, known, known.with_finding(finding))
    return None


def inferences(known: Knowledge, lines: list[RowFacts], hardest: Rule) -> Iterator[Inference]:
    """Yields every inference that needs no supposing, the simplest first."""
    for rule, apply in (
        (Rule.BLANK, one_row.blank),
        (Rule.NO_EXACT, one_row.no_exact),
        (Rule.COUNTS, one_row.counts),
        (Rule.ACCOUNTED, one_row.accounted),
    ):
        if rule > hardest:
            return
        if rule == Rule.COUNTS:
            yield from one_row.tally(known)
        for line in lines:
            yield from apply(known, line)
    if hardest >= Rule.COMPARED:
        for one, other in permutations(lines, 2):
            yield from two_rows.compared(known, one, other)


def _supposing(
    known: Knowledge, lines: list[RowFacts], cells: list[Cell], longest: int
) -> Step | None:
    """Rules out the cell with the shortest refutation, citing as few rows as it can."""
    best = None
    for cell in cells:
        if step := _refute(known, lines, cell, longest):
            best, longest = step, len(step.chain) - 1
    if best is None:
        return None
    for spare in best.rows:
        fewer = [line for line in lines if line.number in best.rows and line.number != spare]
        best = _refute(known, fewer, best.reason.cells[0], len(best.chain)) or best
    return best


def _refute(known: Knowledge, lines: list[RowFacts], cell: Cell, longest: int) -> Step | None:
    supposed = known.with_finding(Finding(Claim.AT, (cell,)))
    chain: list[Step] = []
    while len(chain) <= longest:
        broken = [line.number for line in lines if not one_row.can_hold(supposed, line)]
        if broken or not supposed.is_possible:
            rows = {*broken[:1], *(row for step in chain for row in step.rows)}
            return _ruling_out(
                known, Reason(Why.SUPPOSE, tuple(sorted(rows)), cells=(cell,)), chain
            )
        step = _plain_step(supposed, lines, Rule.ACCOUNTED) if len(chain) < longest else None
        if step is None:
            break
        chain.append(step)
        supposed = step.after
    return None


def _searching(known: Knowledge, rows: Sequence[Row], cell: Cell) -> Step:
    space = Position.on(known.variant).space
    codes = space.codes[space.digits[space.codes, cell.place - 1] == int(cell.colour) - 1]
    fits = {}
    for number, (guess, clue) in enumerate(rows, start=1):
        exact, misplaced = space.clues(guess, codes)
        fits[number] = (exact == clue.exact) & (misplaced == clue.misplaced)
    for number in list(fits):
        others = [fit for other, fit in fits.items() if other != number]
        if others and not np.logical_and.reduce(others).any():
            del fits[number]
    return _ruling_out(known, Reason(Why.SEARCH, tuple(fits), cells=(cell,)), [])


def _ruling_out(known: Knowledge, reason: Reason, chain: list[Step]) -> Step:
    finding = Finding(Claim.NOT_AT, reason.cells)
    return Step(reason, finding, known, known.with_finding(finding), tuple(chain))
