"""How a round's code could be worked out, from rows that the room really played."""

from typing import NamedTuple

from games import explanations
from games.boards.models import Guess
from games.deduction.explainer import explain
from games.deduction.knowledge import Cell, Knowledge
from games.deduction.steps import grouped
from games.rules import Clue, Variant, clue_for
from games.solver.position import Position, Row
from social.parties.models import PartyRound

ROWS_WEIGHED = 60
MADE_UP = 30


class Thought(NamedTuple):
    rows: tuple[int, ...]
    sentences: list[str]
    grid: list[list[tuple[str, str]]]
    """For each colour and place: the colour, and "open", "placed", "struck" just now or "out"."""


class Working(NamedTuple):
    rows: list[Row]
    all_played: bool
    thoughts: list[Thought]


def working_of(ended: PartyRound) -> Working:
    variant = ended.party.room.level.variant
    tried = Guess.objects.filter(board__in=ended.entries.values("board")).exclude(code=ended.secret)
    played = list(dict.fromkeys(tried.order_by("turn", "pk").values_list("code", flat=True)))
    rows = telling_rows(variant, ended.secret, played[:ROWS_WEIGHED])
    thoughts = [
        Thought(group.rows, explanations.sentences(group.steps), _grid(group.after, group.removes))
        for group in grouped(explain(variant, rows))
    ]
    return Working(rows, all(code in played for code, _ in rows), thoughts)


def telling_rows(variant: Variant, secret: str, played: list[str]) -> list[Row]:
    """A few rows that only the secret fits. More are made up if those played fall short."""
    position = Position.on(variant)
    while len(position) > 1:
        after = _narrowest(position, secret, played)
        if len(after) == len(position):
            others = (position.space.text(code) for code in position.possible[:MADE_UP])
            after = _narrowest(position, secret, [code for code in others if code != secret])
        position = after
    # The fewest marks first, since those are the easiest to begin from.
    return sorted(position.rows, key=lambda row: (sum(row[1]), row[1].exact))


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
