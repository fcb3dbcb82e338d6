"""Demo members who play along in a real game night, for trying its big screen alone."""

import random
import time
from contextlib import suppress

from accounts.models import Player
from common.refusals import Refusal
from games.boards import service as play
from games.boards.models import Board
from games.solver.position import Position
from social.rooms import presence
from social.rooms import service as rooms
from social.rooms.models import Phase, Room

MEAN_SECONDS_A_GUESS = 8


def play_along(room: Room, count: int) -> None:
    """Until the last round ends, or the room closes."""
    demo_members = Player.objects.filter(user__is_demo=True, user__suspended_until=None)
    seats = [rooms.join(room.pk, player).pk for player in demo_members[:count]]
    while Room.objects.open().exclude(status=Phase.FINISHED).filter(pk=room.pk).exists():
        presence.keep_in_rooms(seats)
        for board in room.boards.playing().filter(player__in=demo_members):
            if random.random() < 1 / MEAN_SECONDS_A_GUESS:
                guess(board)
        time.sleep(1)


def guess(board: Board) -> None:
    """From its last few clues alone, so that some do better than others."""
    position = Position.on(board.variant, board.clues[-random.randint(2, 6) :])
    code = position.space.text(position.possible[random.randrange(len(position))])
    with suppress(Refusal):  # The round may not have begun, or may just have ended.
        play.submit_guess(board.pk, board.player, len(board.rows) + 1, code)
