"""A bot's side of a race. Its moves are planned at the start, so it needs no worker."""

from dataclasses import astuple
from datetime import UTC, datetime, timedelta
from random import Random

from games.boards import play
from games.boards.models import Board, Status
from games.engine import bots, rules
from social.races.models import Matchup


def plan(matchup: Matchup, level: int, board: Board) -> None:
    moves = bots.play(level, board.variant, board.secret, Random())
    matchup.bots_board, matchup.bots_moves = board, list(map(astuple, moves))


def next_move_at(matchup: Matchup) -> datetime | None:
    board = matchup.bots_board
    if board is None or board.is_over or board.started_at is None:
        return None
    _, second = matchup.bots_moves[len(board.rows)]
    return board.started_at + timedelta(seconds=second)


def play_the_rest(matchup: Matchup) -> None:
    """Plays every move at once, each with its planned time, so a finished rival need not wait."""
    play_until(matchup, datetime.max.replace(tzinfo=UTC))


def play_until(matchup: Matchup, moment: datetime) -> None:
    while (board := matchup.bots_board) and (due := next_move_at(matchup)) and due <= moment:
        code, _ = matchup.bots_moves[len(board.rows)]
        clue = rules.clue_for(board.secret, code)._asdict()
        board.rows.append(
            board.guesses.create(turn=len(board.rows) + 1, code=code, created_at=due, **clue)
        )
        if len(board.rows) == len(matchup.bots_moves):
            play.finish(board, Status.WON if code == board.secret else Status.LOST, due)
