"""How a round's code could be worked out, from rows that the room really played."""

from functools import lru_cache
from typing import NamedTuple

from django.utils import translation

from games import explanations
from games.boards.models import Guess
from games.engine.deduction.explainer import explain
from games.engine.deduction.knowledge import Cell, Knowledge
from games.engine.deduction.steps import Rule, grouped
from games.engine.rules import Clue, Variant, clue_for
from games.engine.solver.position import Position, Row
from social.game_nights.models import PartyRound

MOST_ROWS_CONSIDERED = 60
MOST_EXTRA_ROWS_CONSIDERED = 20
MOST_ROWS_SHOWN = 7
MOST_INVENTED_ROWS_TRIED = 30
CACHE_SIZE = 16


class SolutionStep(NamedTuple):
    rows: tuple[int, ...]
    sentences: list[str]
    grid: list[list[tuple[str, str]]]
    """For each colour and place: the colour, and "open", "placed", "struck" just now or "out"."""


class WorkedSolution(NamedTuple):
    rows: list[Row]
    all_played: bool
    steps: list[SolutionStep]


def worked_solution_of(ended: PartyRound) -> WorkedSolution:
    tried = Guess.objects.filter(board__in=ended.entries.values("board")).exclude(code=ended.secret)
    played = tuple(dict.fromkeys(tried.order_by("turn", "pk").values_list("code", flat=True)))
    return _work_out(ended.night.level.variant, ended.secret, played, translation.get_language())


@lru_cache(CACHE_SIZE)
def _work_out(
    variant: Variant, secret: str, played: tuple[str, ...], language: str
) -> WorkedSolution:
    """`language` is only a cache key."""
    rows = rows_that_fix_the_code(variant, secret, list(played[:MOST_ROWS_CONSIDERED]))
    steps = [
        SolutionStep(
            group.rows, explanations.sentences(group.steps), _grid(group.after, group.removes)
        )
        for group in grouped(explain(variant, rows))
    ]
    return WorkedSolution(rows, all(code in played for code, _ in rows), steps)


def rows_that_fix_the_code(variant: Variant, secret: str, played: list[str]) -> list[Row]:
    """Picks a few rows that only the secret fits, and invents some if those played are too few."""
    position = Position.on(variant)
    while len(position) > 1:
        after = _narrowest(position, secret, played)
        if len(after) == len(position):
            others = (
                position.space.text(code) for code in position.possible[:MOST_INVENTED_ROWS_TRIED]
            )
            after = _narrowest(position, secret, [code for code in others if code != secret])
        position = after
    spare = [(code, clue_for(secret, code)) for code in played]
    return sorted(_made_plainer(variant, list(position.rows), spare), key=_marks)


def _made_plainer(variant: Variant, rows: list[Row], spare: list[Row]) -> list[Row]:
    """Adds a few rows that make the reasoning easier, since the fewest rows are the hardest."""
    known = _plainly_known(variant, rows, Knowledge.at_start(variant))
    spare = sorted(spare, key=_marks)[:MOST_EXTRA_ROWS_CONSIDERED]
    while spare and not known.code and len(rows) < MOST_ROWS_SHOWN:
        gains = {row: _plainly_known(variant, [*rows, row], known) for row in spare}
        best = min(gains, key=lambda row: len(gains[row].cells))
        if gains[best].cells == known.cells:
            break
        rows, known = [*rows, best], gains[best]
    return rows


def _plainly_known(variant: Variant, rows: list[Row], known: Knowledge) -> Knowledge:
    steps = list(explain(variant, rows, Rule.ACCOUNTED, known))
    return steps[-1].after if steps else known


def _marks(row: Row) -> tuple[int, int]:
    """Sorts rows with few dots and rings first, since they are the easiest to reason from."""
    return sum(row[1]), row[1].exact


def _narrowest(position: Position, secret: str, codes: list[str]) -> Position:
    clues: list[tuple[str, Clue]] = [(code, clue_for(secret, code)) for code in codes]
    return min((position.after(*row) for row in clues), key=len, default=position)


def _grid(known: Knowledge, struck: list[Cell]) -> list[list[tuple[str, str]]]:
    def state(cell: Cell) -> str:
        if cell in known.cells:
            return "placed" if cell in known.placed else "open"
        return "struck" if cell in struck else "out"

    places = range(1, known.variant.pegs + 1)
    return [
        [(colour, state(Cell(place, colour))) for place in places]
        for colour in known.variant.digits
    ]
