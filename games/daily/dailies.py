"""The code of each day, and a player's round on it."""

from datetime import date

from django.db import transaction

from accounts.models import Player
from accounts.players import lock_player
from games import days
from games.boards import play
from games.boards.models import Board
from games.boards.modes import Mode
from games.daily.models import DailyCode
from games.engine import rules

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


def todays_daily(player: Player) -> Board | None:
    return player.boards.counted().filter(date=days.today()).order_by("date").first()


def unfinished_daily(player: Player) -> Board | None:
    """Returns yesterday's round, during the hour in which it can still be finished."""
    in_grace = player.boards.begun_dailies().filter(date__gte=days.oldest_open_date())
    return in_grace.filter(date__lt=days.today()).first()


@transaction.atomic
def start_daily(player: Player) -> Board:
    lock_player(player)
    today = days.today()
    return todays_daily(player) or player.boards.create(
        mode=Mode.DAILY, difficulty=rules.EASY.name, date=today, secret=code_for(today).code
    )
