"""In a merge, decides which board counts when guest and account played the same thing."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.boards import play
from games.boards.models import Board, Result, Status
from games.boards.modes import Mode


class Clash(NamedTuple):
    account_board: Board
    guest_board: Board

    @property
    def loser(self) -> Board:
        # In a tie, the guest's board loses.
        return min(self.guest_board, self.account_board, key=self._claim)

    @property
    def costs_a_ranked_loss(self) -> bool:
        """A ranked round that has begun must end in a result, or a merge would erase a bad one."""
        board = self.account_board
        return self.loser == board and board.can_rank and bool(board.rows) and not board.is_over

    def _claim(self, board: Board) -> tuple[bool, ...]:
        on_its_day = board.mode == Mode.DAILY and board.is_over
        return (
            board.is_over,
            on_its_day and board == self.account_board,
            on_its_day and board.status == Status.WON,  # A win keeps a streak going.
            bool(board.rows),
        )


def lock(boards: QuerySet[Board]) -> None:
    """Waits for any guess in flight, and keeps the next one out until the boards have moved."""
    list(boards.filter(status=Status.PLAYING).select_for_update(of=["self"]).order_by("pk"))


def settle(clash: Clash) -> None:
    loser = clash.loser  # This is read first, because finishing the board would change it.
    if clash.costs_a_ranked_loss:
        play.finish(clash.account_board, Status.LOST, timezone.now())
    set_aside(loser)


def set_aside(board: Board) -> None:
    """Keeps a board only as history. It is not finished, since that would reveal its code."""
    if board.rows:
        Board.objects.filter(pk=board.pk).update(set_aside=True)
        Result.objects.filter(board=board).update(set_aside=True)
    else:
        board.delete()
