"""Past daily codes. A date enters the archive once no round of its own day can still be open."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import lock_player
from common.errors import NotFound
from games import days
from games.boards import play
from games.boards.models import Board, Result
from games.boards.modes import Mode
from games.daily.models import DailyCode
from games.engine import rules


def code_of(day: date) -> DailyCode:
    if day >= days.oldest_open_date():
        raise NotFound(
            _("That day is not in the archive yet. A code arrives an hour after its day ends."),
            "not_archived",
        )
    if found := DailyCode.objects.filter(date=day).first():
        return found
    raise NotFound(_("There was no daily code on that date."), "no_daily")


def board_on(day: date, player: Player) -> Board | None:
    """Finds the player's board for that day, ignoring a daily that has no guess."""
    board = (
        player.boards.counted()
        .filter(date=day)
        .exclude(mode=Mode.DAILY, started_at=None)
        .order_by("date")
        .first()
    )
    return play.settled(board) if board else None


@transaction.atomic
def start(player: Player, daily: DailyCode) -> Board:
    lock_player(player)
    day = daily.date
    unplayed = {"mode": Mode.ARCHIVE, "difficulty": rules.EASY.name, "secret": daily.code}
    if board := board_on(day, player):
        return board
    return player.boards.update_or_create(date=day, set_aside=False, defaults=unplayed)[0]


def count_unplayed(player: Player | None) -> int:
    played = player.results.exclude(date=None) if player else Result.objects.none()
    return DailyCode.objects.archived().exclude(date__in=played.values("date")).count()
