"""What differs between modes on the one path that every guess takes."""

from datetime import datetime
from typing import ClassVar

from accounts.models import Player
from common.wording import Text
from games.boards import modes
from games.boards.models import Board


class BoardPolicy:
    """The rules of a private round. Checks raise a `Conflict`; hooks run in its transaction."""

    mode: ClassVar[str]
    label: ClassVar[Text]

    def admits(self, board: Board, player: Player) -> bool:
        return board.player_id == player.pk

    def is_code_in_play(self, board: Board) -> bool:
        """Whether anyone can still play this board's code, so that others may see only clues."""
        return board.sealed or not board.is_over

    def lock_first(self, board: Board) -> None:
        pass

    def deadline(self, board: Board) -> datetime | None:
        """When an unfinished board is lost."""
        return None

    def check_guess(self, board: Board, now: datetime) -> None:
        pass

    def check_row(self, board: Board, player: Player, code: str) -> None:
        """Whether this player may play this code now."""

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        pass

    def changed(self, board: Board, now: datetime) -> None:
        """The board has a new row, or has ended."""


POLICIES: dict[str, BoardPolicy] = {}


def register(policy: type[BoardPolicy]) -> type[BoardPolicy]:
    POLICIES[policy.mode] = policy()
    modes.LABELS[policy.mode] = policy.label
    return policy
