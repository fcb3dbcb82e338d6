"""Challenges and a finished game night, played by demo members as anybody would play them."""

import time

from accounts.models import Player
from config.demo_night import guess
from games import rules
from games.boards.models import Board
from social.challenges import service as challenges
from social.challenges.models import Attempt, Challenge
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


def remove() -> None:
    """A challenge that a real player has tried stays, as when any maker leaves."""
    by_real_players = Attempt.objects.exclude(player__user__is_demo=True)
    Challenge.objects.filter(maker__user__is_demo=True).exclude(
        attempts__in=by_real_players
    ).delete()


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
        board = Board.objects.get(pk=board.pk)
        if not board.is_over:
            guess(board)
