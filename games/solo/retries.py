"""Playing on from a row of a finished round, on another code that fits the rows before it."""

import secrets
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from accounts.players import lock_player
from common.errors import Conflict, Malformed, NotFound
from common.rate_limits import RateLimit
from games.boards import play
from games.boards.models import Board, Guess
from games.boards.modes import Mode
from games.engine.solver.position import Position
from games.review.reviews import finished_board
from games.review.story import CODES_FOR_A_RETRY
from games.solo.page_state import Table, page_state_of

RETRIES = RateLimit(
    "retries",
    30,
    timedelta(minutes=10),
    gettext_lazy("That is a lot of tries. Wait a few minutes."),
)


def start(board_id: UUID, player: Player | None, turn: int) -> Board:
    """Starts another try, or returns the unfinished one that began from the same rows."""
    source = finished_board(board_id, player)
    assert player
    if not 1 < turn <= len(source.rows):
        raise Malformed(_("Choose a row of this round, after the first."), "no_such_row")
    given = source.clues[: turn - 1]
    position = Position.on(source.variant, given)
    if len(position) < CODES_FOR_A_RETRY:
        message = _("Too few codes were left there to hide a new one. Try an earlier row.")
        raise Conflict(message, "too_few_codes")
    RETRIES.spend(player.pk)

    with transaction.atomic():
        lock_player(player)
        alike = player.boards.playing().filter(mode=Mode.RETRY, given_rows=len(given))
        for board in alike.prefetch_related("guesses"):
            if (board.variant, board.clues[: len(given)]) == (source.variant, given):
                return board
        others = position.possible[position.possible != position.space.index(source.secret)]
        board = player.boards.create(
            mode=Mode.RETRY,
            difficulty=source.difficulty,
            secret=position.space.text(secrets.choice(others.tolist())),
            given_rows=len(given),
            started_at=timezone.now(),
        )
        Guess.objects.bulk_create(
            Guess(board=board, player=player, turn=number, code=code, **clue._asdict())
            for number, (code, clue) in enumerate(given, start=1)
        )
    return board


def page_state(board_id: UUID, player: Player | None) -> Table:
    board = play.find_board(board_id, player)
    if board.mode != Mode.RETRY:
        raise NotFound(_("You have no such board."))
    return page_state_of(Mode.RETRY, board.level, board)
