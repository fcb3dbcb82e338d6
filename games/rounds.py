"""Which private round a player is on, and opening a new one."""

from django.db import transaction

from accounts.models import Player
from accounts.refusals import Conflict
from games import daily, days, rules
from games.models import Board, Mode


def todays_daily(player: Player) -> Board | None:
    return player.boards.filter(date=days.today()).first()


def unfinished_daily(player: Player) -> Board | None:
    """Yesterday's round, during the hour in which it can still be finished."""
    in_grace = player.boards.begun_dailies().filter(date__gte=days.oldest_open_date())
    return in_grace.filter(date__lt=days.today()).first()


def open_unlimited(player: Player, level: rules.Difficulty) -> Board | None:
    return player.boards.open_unlimited().filter(difficulty=level.name).first()


def last_difficulty(player: Player) -> rules.Difficulty:
    latest = player.boards.filter(mode=Mode.UNLIMITED).order_by("created_at").last()
    return latest.level if latest else rules.EASY


@transaction.atomic
def start_daily(player: Player) -> Board:
    _hold(player)
    today = days.today()
    return player.boards.filter(date=today).first() or player.boards.create(
        mode=Mode.DAILY, difficulty=rules.EASY.name, date=today, secret=daily.code_for(today).code
    )


@transaction.atomic
def start_unlimited(player: Player, level: rules.Difficulty) -> Board:
    _hold(player)
    return open_unlimited(player, level) or player.boards.create(
        mode=Mode.UNLIMITED, difficulty=level.name, secret=level.random_code()
    )


def _hold(player: Player) -> None:
    if not Player.objects.locked().filter(pk=player.pk).first():
        raise Conflict("This player has just been removed. Reload the page.", "viewer_changed")
