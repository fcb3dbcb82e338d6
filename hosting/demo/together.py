"""Demo members playing with others: challenges, play over days, and game nights."""

import random
import time
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import F

from accounts.models import Player
from common.errors import Refusal
from games.boards import play
from games.boards.models import Board
from games.engine import rules
from games.engine.solver.position import Position
from notifications import subscribers
from social.challenges import challenges
from social.game_nights.kind import GameNightKind
from social.game_nights.rounds import COUNTDOWN
from social.game_nights.schemas import PartyOptions, Rounds
from social.matches import matches
from social.rooms import invitations, presence, rooms
from social.rooms.models import Phase, Room
from social.shared_boards import moves
from social.shared_boards.kind import SharedBoardKind
from social.shared_boards.schemas import SharedBoardOptions

FEWEST_MEMBERS = 8
TRIES = 4


def add(players: list[Player]) -> None:
    if len(players) >= FEWEST_MEMBERS:
        _play_challenges(players)
        _play_over_days(*players[:4])
        _play_game_night(*players)
        _ask_for_notifications(players[0])


def _play_challenges(players: list[Player]) -> None:
    for maker, level in zip(players, rules.DIFFICULTIES.values(), strict=False):
        challenge = challenges.create(maker, level.random_code(), level)
        for player in players[-TRIES:]:
            play_out(challenges.attempt(challenge.pk, player))


def _play_over_days(first: Player, second: Player, third: Player, fourth: Player) -> None:
    """Leaves something of each kind waiting. Each of these is a friend of the next."""
    assert first.user and second.user and third.user and fourth.user  # noqa: PT018
    options = SharedBoardOptions(pace="days", style="turns")
    room = rooms.create(second, SharedBoardKind(), rules.MEDIUM, options).room
    for friend in first, third:
        rooms.join(room.pk, friend)
    guess(room.boards.get(), second)
    moves.say(room.pk, second, "go_ahead")
    invitations.invite_to_new_room(fourth, third.user, SharedBoardKind(), rules.EASY, options)
    finished = matches.create(first.user, second.user, rules.EASY, 3)
    begun = matches.create(fourth.user, first.user, rules.EASY, 3)
    for match, player in [(finished, first), (finished, second), (begun, fourth)]:
        for _code in match.codes:
            if board := matches.open_leg(match.pk, player).board:
                play_out(board)
    challenges.send(challenges.create(second, "2461", rules.EASY).pk, second, first.user)


def _ask_for_notifications(player: Player) -> None:
    """Nothing is sent, since a demo member has neither a browser nor an address."""
    visit = subscribers.Visit("http://localhost", settings.LANGUAGE_CODE)
    subscribers.change(player, visit, dict.fromkeys(subscribers.switches_for(player.user), True))


def _play_game_night(host: Player, *pupils: Player) -> None:
    options = PartyOptions(rounds=Rounds.ONE, host_plays=False)
    room = rooms.create(host, GameNightKind(), rules.EASY, options).room
    for pupil in pupils:
        rooms.join(room.pk, pupil)
    rooms.start(room.pk, host)
    time.sleep(COUNTDOWN.total_seconds())
    for board in room.boards.all():
        play_out(board)


def play_out(board: Board) -> Board:
    for _ in range(board.level.max_guesses):
        guess(board)
        board = Board.objects.get(pk=board.pk)
        if board.is_over:
            break
        _seem_to_think(board)
    return board


def _seem_to_think(board: Board) -> None:
    """Moves the round so far into the past, so that its time is a person's."""
    pause = timedelta(seconds=random.randint(8, 25))
    Board.objects.filter(pk=board.pk).update(started_at=F("started_at") - pause)
    board.guesses.update(created_at=F("created_at") - pause)


MEAN_SECONDS_A_GUESS = 8


def play_along(room: Room, count: int) -> None:
    """Has demo members play in a real game night, until it ends or its room closes."""
    demo_members = Player.objects.filter(
        user__is_demo=True, user__suspended_until=None, user__pupil_name=""
    )
    seats = [rooms.join(room.pk, player).pk for player in demo_members[:count]]
    while Room.objects.open().exclude(status=Phase.FINISHED).filter(pk=room.pk).exists():
        presence.keep_in_rooms(seats)
        for board in room.boards.playing().filter(player__in=demo_members):
            if random.random() < 1 / MEAN_SECONDS_A_GUESS:
                guess(board)
        time.sleep(1)


def guess(board: Board, player: Player | None = None) -> None:
    """Guesses from only the last few clues, so that some players do better than others."""
    position = Position.on(board.variant, board.clues[-random.randint(2, 6) :])
    code = position.space.text(position.possible[random.randrange(len(position))])
    with suppress(Refusal):  # The round may not have begun, or may just have ended.
        play.submit_guess(board.pk, player or board.player, len(board.rows) + 1, code)
