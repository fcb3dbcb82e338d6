"""Everything a solo page needs to draw itself. Looking starts no round and makes no player."""

import datetime
from contextlib import suppress
from uuid import UUID

from django.utils import timezone
from pydantic import BaseModel, Field

from accounts.models import Player
from accounts.refusals import NotFound
from games import days, play, rounds, rules
from games.bests import bests_set_by
from games.models import Board, Mode
from games.schemas import BoardOut


class Table(BaseModel):
    mode: str
    difficulty: str
    pegs: int
    max_guesses: int
    board: BoardOut | None = Field(description="Null until the round has been opened.")
    new_bests: list[str] = Field(description="The personal bests that this round set.")
    now: datetime.datetime
    today: datetime.date
    next_daily_at: datetime.datetime


def lay_table(
    player: Player | None, mode: str, level: rules.Difficulty, round_id: UUID | None = None
) -> Table:
    """`round_id` asks for a round that may be over. Without it, the current one is shown."""
    level = rules.EASY if mode == Mode.DAILY else level
    board = _board(player, mode, level, round_id) if player else None
    now = timezone.now()
    today = days.date_at(now)
    return Table(
        mode=mode,
        difficulty=level.name,
        pegs=level.pegs,
        max_guesses=level.max_guesses,
        board=BoardOut.of(board) if board else None,
        new_bests=bests_set_by(board) if board else [],
        now=now,
        today=today,
        next_daily_at=days.end_of(today),
    )


def _board(
    player: Player, mode: str, level: rules.Difficulty, round_id: UUID | None
) -> Board | None:
    if round_id:
        with suppress(NotFound):
            asked = play.find_board(round_id, player)
            blank_daily = asked.mode == Mode.DAILY and not asked.rows
            if (asked.mode, asked.level) == (mode, level) and not blank_daily:
                return asked
    if mode == Mode.DAILY:
        return rounds.todays_daily(player)
    return rounds.open_unlimited(player, level)
