"""A stored review, told row by row for its page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from common.text import Text
from games import explanations
from games.boards.models import Board, Guess
from games.engine.deduction.explainer import explain, possible_cells
from games.engine.deduction.knowledge import Cell, Knowledge, cells_of
from games.engine.deduction.objections import Objection, objection_to
from games.engine.deduction.steps import Rule, Step
from games.engine.rules import Clue, clue_for
from games.engine.solver.position import Position
from games.engine.solver.review import SMALL_COST, RowReview
from games.review import advice
from games.review.models import Review
from games.review.totals import costliest_slip

FAIR_COST = 0.3
CODES_COMPARED = 6
# With fewer codes left, a player who has seen the secret could just name the other one.
CODES_FOR_A_RETRY = 3
VERDICTS = {
    "perfect": _("Perfect"),
    "best": _("Best"),
    "good": _("Good"),
    "fair": _("Fair"),
    "weak": _("Weak"),
    "wasted": _("No news"),
    "lucky": _("Lucky"),
}


class Square(NamedTuple):
    colour: str
    place: int
    is_open: bool
    is_new: bool
    """This is true if this very row ruled it out."""


@dataclass
class ReviewedRow:
    """One row, with all that can be said of it."""

    board: Board
    row: Guess
    figures: RowReview
    before: Position
    after: Position
    steps: list[Step]
    explained: Knowledge

    @property
    def is_win(self) -> bool:
        return self.row.code == self.board.secret

    @property
    def is_given(self) -> bool:
        return self.row.turn <= self.board.given_rows

    @property
    def can_retry(self) -> bool:
        return self.row.turn > 1 and len(self.before) >= CODES_FOR_A_RETRY

    @cached_property
    def verdict(self) -> str:
        """Judges the row by its exact cost if that is known, and otherwise by its grade."""
        cost, verdict = self.figures.cost, str(self.figures.grade)
        if cost is not None and verdict != "wasted":
            bands = [(0, "perfect"), (SMALL_COST, "good"), (FAIR_COST, "fair")]
            verdict = next((name for most, name in bands if cost <= most), "weak")
        return "lucky" if self.is_win and verdict in ("fair", "weak") else verdict

    @property
    def label(self) -> Text:
        return VERDICTS[self.verdict]

    @cached_property
    def objection(self) -> Objection | None:
        if self.figures.slip not in ("ignored_clue", "missed_last_code") or self.repeats:
            return None
        return objection_to(self.row.code, self.board.variant, self._earlier_clues)

    @cached_property
    def repeats(self) -> Guess | None:
        earlier = self.board.rows[: self.row.turn - 1]
        return next((row for row in earlier if row.code == self.row.code), None)

    @property
    def evidence(self) -> list[Guess]:
        """The earlier rows that the remark names."""
        if self.repeats:
            return [self.repeats]
        return [self.board.rows[row - 1] for row in self.objection.rows] if self.objection else []

    @property
    def faulty_places(self) -> list[int]:
        """The places of the guess's pegs that go against what was known."""
        finding = self.objection and self.objection.finding
        if not finding:
            return []
        too_many = {colour for colour, pegs in finding.counts if self.row.code.count(colour) > pegs}
        return [cell.place for cell in finding.cells] + [
            place for place, colour in cells_of(self.row.code) if colour in too_many
        ]

    @property
    def remark(self) -> str:
        if self.repeats:
            return advice.on_a_repeat(self.repeats.turn)
        if self.objection:
            return advice.on_an_objection(self.objection, len(self.before))
        return advice.on_a_guess(self.row.code, self.figures, self._earlier_clues, self.verdict)

    @cached_property
    def reasoning(self) -> str:
        reason = self.objection and self.objection.reason
        return explanations.reason_in_words(reason) if reason else ""

    @property
    def better(self) -> str | None:
        if self.verdict in ("perfect", "best"):
            return None
        return self.figures.perfect_code or self.figures.best_code

    @property
    def why_better(self) -> str:
        return advice.why_better(self.before, self.row.code, self.better) if self.better else ""

    @cached_property
    def comparison(self) -> list[tuple[str, Clue, Clue]]:
        """Each of the few codes left, with the clues that the two guesses would earn from it."""
        if not (better := self.better) or not 1 < len(self.before) <= CODES_COMPARED:
            return []
        codes = self.before.codes()
        return [(code, clue_for(code, self.row.code), clue_for(code, better)) for code in codes]

    @property
    def learned(self) -> list[str]:
        return explanations.sentences(self.steps)

    @cached_property
    def grid(self) -> list[list[Square]]:
        """The notepad as it could be after this row, with one line for each colour."""
        was, now = possible_cells(self.before), possible_cells(self.after)
        places = range(1, self.board.variant.pegs + 1)
        return [
            [
                Square(colour, n, Cell(n, colour) in now, Cell(n, colour) in was - now)
                for n in places
            ]
            for colour in self.board.variant.digits
        ]

    @cached_property
    def needs_supposing(self) -> bool:
        """Whether the grid shows more than the sentences say."""
        squares = (square for line in self.grid for square in line if square.is_new)
        return any(Cell(each.place, each.colour) in self.explained.cells for each in squares)

    @property
    def _earlier_clues(self) -> list[tuple[str, Clue]]:
        return self.board.clues[: self.row.turn - 1]


class Story:
    def __init__(self, board: Board, review: Review) -> None:
        self.review = review
        self.rows = list(_reviewed_rows(board, review))
        own = self.rows[board.given_rows :]
        worst = costliest_slip([row.figures for row in own])
        self.slip = self.rows[worst.turn - 1] if worst else None
        self.retry = _nearest_to_retry(self.slip, self.rows) if self.slip else None
        self.highlight = None if worst else max(own, key=_merit, default=None)
        self.headline, self.summary = advice.lead(
            [row.figures for row in own], board.status, is_shared=board.player_id is None
        )
        self.engine_rows = [
            (code, clue_for(board.secret, code)) for code in review.engine_guesses or []
        ]


def _nearest_to_retry(slip: ReviewedRow, rows: list[ReviewedRow]) -> ReviewedRow | None:
    offered = (row for row in rows if row.can_retry)
    return min(offered, key=lambda row: abs(row.row.turn - slip.row.turn), default=None)


def _merit(reviewed: ReviewedRow) -> tuple[bool, bool, bool, int]:
    """Ranks rows for praise: a best guess among many codes wins, and an opening comes last."""
    is_a_choice = reviewed.row.turn > 1 and not reviewed.is_win
    is_best = reviewed.verdict in ("perfect", "best")
    return is_a_choice, is_best, reviewed.is_win, len(reviewed.before)


def _reviewed_rows(board: Board, review: Review) -> Iterator[ReviewedRow]:
    position, known = Position.on(board.variant), Knowledge.at_start(board.variant)
    for row, figures in zip(board.rows, review.round.rows, strict=True):
        clues = board.clues[: row.turn]
        after = position.after(*clues[-1])
        has_news = row.code != board.secret and len(after) < len(position)
        steps = list(explain(board.variant, clues, Rule.COMPARED, known)) if has_news else []
        known = steps[-1].after if steps else known
        yield ReviewedRow(board, row, figures, position, after, steps, known)
        position = after
