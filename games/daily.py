"""The code of each day."""

from datetime import date

from accounts.models import Player
from games import days, play, rules
from games.models import Board, DailyCode

DAYS_AHEAD = 2


def code_for(day: date) -> DailyCode:
    return DailyCode.objects.get_or_create(date=day, defaults={"code": rules.EASY.random_code()})[0]


def roll_codes() -> None:
    today = days.today()
    for ahead in range(DAYS_AHEAD + 1):
        code_for(today + ahead * days.DAY)


def settle_overdue(player: Player | None = None) -> None:
    """Record the loss of every round, or one player's, left unfinished past its extra hour."""
    boards = player.boards if player else Board.objects
    for board in boards.overdue_dailies():
        play.settled(board)
