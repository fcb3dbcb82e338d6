"""What differs between modes on the one path that every guess takes."""

from datetime import datetime

from accounts.models import Player
from common.refusals import Conflict
from games import days
from games.models import Board, Mode


class BoardPolicy:
    """The rules of a private round. Checks raise a `Conflict`; hooks run in its transaction."""

    def admits(self, board: Board, player: Player) -> bool:
        return board.player_id == player.pk

    def is_code_in_play(self, board: Board) -> bool:
        """Whether anyone can still play this board's code, so that others may see only clues."""
        return not board.is_over

    def lock_first(self, board: Board) -> None:
        pass

    def deadline(self, board: Board) -> datetime | None:
        """When an unfinished board is lost."""
        return None

    def check_guess(self, board: Board, now: datetime) -> None:
        pass

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        pass

    def changed(self, board: Board, now: datetime) -> None:
        """The board has a new row, or has ended."""


class ArchivePolicy(BoardPolicy):
    def is_code_in_play(self, board: Board) -> bool:
        """A daily code can be played for ever."""
        return True

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        if board.started_at is None:
            raise Conflict("Make a guess before you give up a daily code.", "not_begun")


class DailyPolicy(ArchivePolicy):
    def deadline(self, board: Board) -> datetime | None:
        return days.deadline(board.date) if board.date and board.started_at else None

    def check_guess(self, board: Board, now: datetime) -> None:
        if board.started_at is None and board.date != days.date_at(now):
            raise Conflict("That day is over. A new daily code is ready.", "daily_over")


POLICIES: dict[str, BoardPolicy] = {
    Mode.DAILY: DailyPolicy(),
    Mode.ARCHIVE: ArchivePolicy(),
    Mode.UNLIMITED: BoardPolicy(),
}
