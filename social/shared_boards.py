"""Running a shared board. Every function expects its room to be locked."""

from django.utils import timezone

from games.models import Board, Mode, Status
from social.models import Outcome, Phase, Room


def begin(room: Room) -> None:
    """A new code, on a board that belongs to the room and to none of its players."""
    board = room.boards.create(
        mode=Mode.COOP, difficulty=room.difficulty, secret=room.level.random_code()
    )
    room.seats.update(board=board, outcome="")
    room.status, room.starts_at = Phase.PLAYING, timezone.now()


def follow(room: Room, board: Board) -> None:
    if board.is_over:
        room.status = Phase.FINISHED
        room.seats.update(outcome=Outcome.WON if board.status == Status.WON else Outcome.LOST)
