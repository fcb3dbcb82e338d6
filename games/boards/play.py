"""Reading a board, guessing and giving up, in every mode. Every guess is checked here."""

from collections.abc import Callable
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.errors import Conflict, Malformed, NotFound
from common.throttles import SharedThrottle
from games.boards.models import Board, Guess, Result, Status
from games.boards.policies import POLICIES
from games.boards.schemas import BoardOut
from games.boards.signals import result_recorded
from games.engine import rules

MOVES = SharedThrottle("moves", burst=300, per_second=5)
SET_ASIDE = _("This round was set aside when guest rounds were added. It is in your history.")


def find_board(board_id: UUID, player: Player | None) -> Board:
    return settled(_admitted(Board.objects.filter(pk=board_id).first(), player))


def settled(board: Board) -> Board:
    """Returns the board, after marking it lost if its deadline has passed."""
    if _missed_deadline(board, timezone.now()) is None:
        return board
    with transaction.atomic():
        locked = _lock(board)
        _settle(locked, timezone.now())
    return locked


def check_code(code: str, variant: rules.Variant) -> None:
    try:
        variant.check(code)
    except rules.InvalidCode as error:
        raise Malformed(_(error.wording) % error.values, "bad_code") from error


def check_in_play(board: Board) -> None:
    if board.set_aside and not board.is_over:
        raise Conflict(SET_ASIDE, "set_aside")
    if board.is_over:
        raise Conflict(_("This round is over."), "board_finished")


def submit_guess(board_id: UUID, player: Player | None, turn: int, code: str) -> Board:
    def guess(board: Board, author: Player, now: datetime) -> None:
        check_code(code, board.variant)
        # The answer to a stored guess may have been lost, so sending it again is harmless.
        if any(
            (row.turn, row.code, row.player_id) == (turn, code, author.pk) for row in board.rows
        ):
            return
        check_in_play(board)
        if turn != len(board.rows) + 1:
            raise Conflict(
                _("This board is on guess %(turn)s.") % {"turn": len(board.rows) + 1}, "wrong_turn"
            )
        POLICIES[board.mode].check_guess(board, now)
        POLICIES[board.mode].check_row(board, author, code)

        row = Guess(board=board, turn=turn, code=code, player=author, created_at=now)
        row.exact, row.misplaced = rules.clue_for(board.secret, code)
        row.save()
        board.rows.append(row)
        if board.started_at is None:
            board.started_at = now
            board.save(update_fields=["started_at"])
        if code == board.secret:
            finish(board, Status.WON, now)
        elif turn == board.variant.max_guesses:
            finish(board, Status.LOST, now)
        POLICIES[board.mode].changed(board, now)

    return change(board_id, player, guess)


def give_up(board_id: UUID, player: Player | None) -> Board:
    def resign(board: Board, author: Player, now: datetime) -> None:
        check_in_play(board)
        POLICIES[board.mode].check_give_up(board, author, now)
        finish(board, Status.LOST, now)
        POLICIES[board.mode].changed(board, now)

    return change(board_id, player, resign)


def finish(board: Board, status: Status, when: datetime) -> None:
    """End a board that the caller has locked."""
    board.status = status
    board.finished_at = when
    board.save(update_fields=["status", "finished_at"])
    if board.rows and board.player_id:
        result = Result.objects.create(
            board=board,
            player_id=board.player_id,
            mode=board.mode,
            difficulty=board.difficulty,
            date=board.date,
            won=status == Status.WON,
            score=board.score,
            points=board.points,
            seconds=board.seconds,
            assisted=board.assisted,
            ranked=board.can_rank,
            finished_at=when,
        )
        result_recorded.send(Result, result=result)


def change(
    board_id: UUID, player: Player | None, action: Callable[[Board, Player, datetime], None]
) -> Board:
    """Run `action` on the locked board. A conflict carries the board as it now stands."""
    if player is None:
        raise _unknown_board()
    MOVES.spend(player.pk)
    with transaction.atomic():
        board = _lock_for(player, board_id)
        now = timezone.now()
        _settle(board, now)
        try:
            action(board, player, now)
        except Conflict as error:
            conflict = error  # It is raised after the commit, so a missed deadline is saved.
        else:
            return board
    conflict.details["board"] = BoardOut.of(board).model_dump(mode="json")
    raise conflict


def _lock_for(player: Player, board_id: UUID) -> Board:
    # Most guesses are on a solo board, which can be found and locked in one query.
    if board := Board.objects.lock_private(board_id, player):
        return board
    seen = _admitted(Board.objects.filter(pk=board_id).first(), player)
    # Access is checked again, because the board may have changed owner while we waited.
    return _admitted(_lock(seen), player)


def _lock(board: Board) -> Board:
    POLICIES[board.mode].lock_first(board)
    if locked := Board.objects.locked().filter(pk=board.pk).first():
        return locked
    raise _unknown_board()


def _settle(board: Board, now: datetime) -> None:
    if deadline := _missed_deadline(board, now):
        finish(board, Status.LOST, deadline)
        POLICIES[board.mode].changed(board, now)


def _missed_deadline(board: Board, now: datetime) -> datetime | None:
    deadline = None if board.is_over or board.set_aside else POLICIES[board.mode].deadline(board)
    return deadline if deadline and deadline <= now else None


def _admitted(board: Board | None, player: Player | None) -> Board:
    if board and player and POLICIES[board.mode].admits(board, player):
        return board
    raise _unknown_board()


def _unknown_board() -> NotFound:
    return NotFound(_("You have no such board."))
