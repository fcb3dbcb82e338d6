"""What a guess that was not played would have done, at some row of a finished round."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from common.errors import Malformed
from common.models import digest
from common.rate_limits import RateLimit
from common.throttles import cpu_budget
from games.boards import play
from games.boards.models import Board
from games.engine import rules
from games.engine.solver.position import Position, Row
from games.engine.solver.review import WhatIf, what_if
from games.review import reviews, search_limits, worker_answers

# Each of these takes the worker, which everybody's hints need too.
SLOW_SEARCHES = RateLimit(
    "what-if", 30, timedelta(minutes=1), gettext_lazy("That is a lot of tries. Wait a minute.")
)


def rows_before(board: Board, turn: int) -> list[Row]:
    if not 1 <= turn <= len(board.rows):
        raise Malformed(_("Choose a row of this round."), "no_such_row")
    return board.clues[: turn - 1]


def judge(board_id: UUID, player: Player | None, turn: int, code: str) -> WhatIf | reviews.Pending:
    board = reviews.finished_board(board_id, player)
    rows = rows_before(board, turn)
    play.check_code(code, board.variant)
    asker = player and player.pk
    if search_limits.is_light(board.variant):
        with cpu_budget(asker):
            return what_if(Position.on(board.variant, rows), code)
    SLOW_SEARCHES.spend(asker)
    key = _key(board.difficulty, rows, code)
    with cpu_budget(asker, at_once=1):
        found = worker_answers.ask(key, "games.tasks.judge_guess", board.difficulty, rows, code)
    if found is None:
        message = _("That is taking too long just now. Try again in a moment.")
        return reviews.Pending(status="delayed", message=message)
    return WhatIf.model_validate(found)


def judge_and_keep(level: str, rows: Sequence[Row], code: str) -> None:
    position = Position.on(rules.LEVELS[level].variant, rows)
    worker_answers.keep(_key(level, rows, code), lambda: what_if(position, code).model_dump())


def _key(level: str, rows: Sequence[Row], code: str) -> str:
    return f"what-if:{digest(level, list(rows), code)}"
