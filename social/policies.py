"""How rooms and challenges take part in the one guess path."""

from datetime import datetime

from accounts.models import Player
from common.refusals import Conflict, NotAllowed
from games.models import Board, Mode
from games.policies import POLICIES, BoardPolicy
from social import races, shared_boards
from social.models import Challenge, Room, Seat
from social.publishing import save_and_publish


class RoomPolicy(BoardPolicy):
    def lock_first(self, board: Board) -> None:
        list(Room.objects.filter(boards=board).locked())


class RacePolicy(RoomPolicy):
    def is_code_in_play(self, board: Board) -> bool:
        return Board.objects.playing().filter(rooms__boards=board, secret=board.secret).exists()

    def deadline(self, board: Board) -> datetime | None:
        return board.rooms.values_list("deadline", flat=True).first()

    def check_guess(self, board: Board, now: datetime) -> None:
        if board.started_at and now < board.started_at:
            raise Conflict("The race has not begun.", "not_begun")

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        self.check_guess(board, now)

    def changed(self, board: Board, now: datetime) -> None:
        room = board.rooms.get()
        races.referee(room, now)
        save_and_publish(room)


class SharedBoardPolicy(RoomPolicy):
    def admits(self, board: Board, player: Player) -> bool:
        is_in_history = board.is_over and any(row.player_id == player.pk for row in board.rows)
        seats = Seat.objects.taken().filter(room__boards=board)
        return is_in_history or seats.filter(player=player).exists()

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        if not Seat.objects.filter(board=board, player=player, host=True).exists():
            raise NotAllowed("Only the host can give up a shared board.", "not_host")

    def changed(self, board: Board, now: datetime) -> None:
        room = board.rooms.get()
        shared_boards.follow(room, board)
        save_and_publish(room)


class ChallengePolicy(BoardPolicy):
    def is_code_in_play(self, board: Board) -> bool:
        challenge = Challenge.objects.filter(attempts__board=board).first()
        if challenge is None:  # Its maker has gone.
            return not board.is_over
        unfinished = challenge.attempts.filter(board__finished_at=None)
        return not challenge.has_expired or unfinished.exists()


POLICIES[Mode.CHALLENGE] = ChallengePolicy()
POLICIES[Mode.RACE] = RacePolicy()
POLICIES[Mode.COOP] = SharedBoardPolicy()
