"""The state of a solo page, which the API calls a table. Reading it starts no round."""

import datetime
from contextlib import suppress
from uuid import UUID

from django.utils import timezone
from pydantic import Field

from accounts.models import Player
from common.errors import NotFound
from games import days
from games.boards import play
from games.boards.levels import LevelOut, fields_of
from games.boards.models import Board, Result
from games.boards.modes import Mode
from games.boards.schemas import BoardOut
from games.daily import archive, dailies
from games.engine import rules
from games.solo import unlimited
from games.stats.record_news import news_of


class Table(LevelOut):
    mode: str
    date: datetime.date | None = Field(description="Whose daily code it is for, if any.")
    board: BoardOut | None = Field(description="Null until the round has been opened.")
    new_bests: list[str] = Field(description="The `bests` that this round beat.")
    voided: bool = Field(description="Whether a moderator has voided this round.")
    now: datetime.datetime
    today: datetime.date
    next_daily_at: datetime.datetime


def daily_table(player: Player | None, round_id: UUID | None = None) -> Table:
    """`round_id` asks for a round that may be over. Without it, the current one is shown."""
    board = _asked_for(round_id, player, Mode.DAILY, rules.EASY)
    if player and not (board and board.rows):
        board = dailies.todays_daily(player)
    return page_state_of(Mode.DAILY, rules.EASY, board, days.today())


def unlimited_table(player: Player | None, level: rules.Level, round_id: UUID | None) -> Table:
    board = _asked_for(round_id, player, Mode.UNLIMITED, level)
    if player and not board:
        board = unlimited.current_board(player, level)
    return page_state_of(Mode.UNLIMITED, level, board)


def archive_table(player: Player | None, day: datetime.date) -> Table:
    archive.code_of(day)
    board = archive.board_on(day, player) if player else None
    return page_state_of(Mode.ARCHIVE, rules.EASY, board, day)


def page_state_of(
    mode: str, level: rules.Level, board: Board | None, date: datetime.date | None = None
) -> Table:
    now = timezone.now()
    today = days.date_at(now)
    return Table(
        mode=mode,
        **fields_of(level),
        date=board.date if board else date,
        board=BoardOut.of(board) if board else None,
        new_bests=[measure.best for measure, _steps in news_of(board).beaten] if board else [],
        voided=bool(board and board.is_over and Result.objects.filter(board=board, voided=True)),
        now=now,
        today=today,
        next_daily_at=days.end_of(today),
    )


def _asked_for(
    round_id: UUID | None, player: Player | None, mode: str, level: rules.Level
) -> Board | None:
    if round_id:
        with suppress(NotFound):
            board = play.find_board(round_id, player)
            fits = (board.mode, board.level) == (mode, level) and not board.set_aside
            return board if fits else None
    return None
