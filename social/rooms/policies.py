from datetime import datetime

from games.boards.models import Board
from games.boards.policies import BoardPolicy
from social.rooms.models import Room
from social.rooms.service import save_and_publish


class RoomPolicy(BoardPolicy):
    """The base for a board that is played in a room."""

    def lock_first(self, board: Board) -> None:
        list(Room.objects.filter(boards=board).locked())

    def changed(self, board: Board, now: datetime) -> None:
        room = board.rooms.get()
        room.rulebook.board_changed(room, board, now)
        save_and_publish(room)
