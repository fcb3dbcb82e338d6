"""Challenges and a finished game night, played by demo members as anybody would play them."""

import time

from accounts.models import Player
from config.demo_night import guess
from games import rules
from games.boards.models import Board
from social.challenges import service as challenges
from social.parties.kind import GameNight
from social.parties.rounds import COUNTDOWN
from social.parties.schemas import PartyOptions, Rounds
from social.rooms import service as rooms

FEWEST_MEMBERS = 8
TRIES = 4


def add(players: list[Player]) -> None:
    if len(players) >= FEWEST_MEMBERS:
        _play_challenges(players)
        _play_game_night(*players)


def _play_challenges(players: list[Player]) -> None:
    for maker, level in zip(players, rules.DIFFICULTIES.values(), strict=False):
        challenge = challenges.create(maker, level.random_code(), level)
        for player in players[-TRIES:]:
            _play_out(challenges.attempt(challenge.pk, player))


def _play_game_night(host: Player, *pupils: Player) -> None:
    options = PartyOptions(rounds=Rounds.ONE, host_plays=False)
    room = rooms.create(host, GameNight(), rules.EASY, options).room
    for pupil in pupils:
        rooms.join(room.pk, pupil)
    rooms.start(room.pk, host)
    time.sleep(COUNTDOWN.total_seconds())
    for board in room.boards.all():
        _play_out(board)


def _play_out(board: Board) -> None:
    for _ in range(board.level.max_guesses):
        guess(board)
        board = Board.objects.get(pk=board.pk)
        if board.is_over:
            return
