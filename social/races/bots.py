"""A bot's side of a race. Its moves are planned at the start, and the referee plays those that
are due, so it needs no worker."""

from dataclasses import astuple
from datetime import datetime, timedelta
from random import Random

from games import rules
from games.boards import service as play
from games.boards.models import Board, Status
from games.bots import thinking
from social.races.models import Matchup

HURRIED = timedelta(seconds=1.5)
ALL_PLAYED_WITHIN = 20 * HURRIED


def plan(matchup: Matchup, level: int, board: Board) -> None:
    moves = thinking.play(level, board.variant, board.secret, Random())
    matchup.bots_board, matchup.bots_moves = board, list(map(astuple, moves))


def next_move_at(matchup: Matchup, rivals: Board) -> datetime | None:
    """Once its rival has finished it hurries, so that nobody waits for it."""
    board = matchup.bots_board
    if board is None or board.is_over or board.started_at is None:
        return None
    times = [board.started_at + timedelta(seconds=second) for _, second in matchup.bots_moves]
    turn = len(board.rows)
    if not rivals.finished_at:
        return times[turn]
    late = sum(time > rivals.finished_at for time in times[: turn + 1])
    return min(times[turn], rivals.finished_at + late * HURRIED)


def play_what_is_due(matchup: Matchup, rivals: Board, now: datetime) -> None:
    while (board := matchup.bots_board) and (due := next_move_at(matchup, rivals)) and due <= now:
        code, _ = matchup.bots_moves[len(board.rows)]
        clue = rules.clue_for(board.secret, code)._asdict()
        board.rows.append(
            board.guesses.create(turn=len(board.rows) + 1, code=code, created_at=due, **clue)
        )
        if len(board.rows) == len(matchup.bots_moves):
            play.finish(board, Status.WON if code == board.secret else Status.LOST, due)
