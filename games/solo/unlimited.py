"""Which Unlimited round a player is on, and opening a new one."""

from django.db import transaction

from accounts.models import Player
from accounts.players import lock_player
from games.boards.models import Board
from games.boards.modes import RANKED_MODES, Mode
from games.engine import rules

RESUMED = 3


def current_board(player: Player, level: rules.Level) -> Board | None:
    return player.boards.open_unlimited().filter(difficulty=level.name).first()


def last_difficulty(player: Player) -> rules.Level:
    """Returns the level of the Unlimited round that was last opened or guessed at."""
    opened = player.boards.filter(mode=Mode.UNLIMITED).order_by("created_at").last()
    if opened is None:
        return rules.EASY
    since = player.guesses.filter(board__mode=Mode.UNLIMITED, created_at__gt=opened.created_at)
    guess = since.select_related("board").order_by("created_at").last()
    return (guess.board if guess else opened).level


def to_resume(player: Player) -> list[Board]:
    """The latest rounds that have a guess and are not over."""
    begun = player.boards.open_unlimited().exclude(started_at=None)
    return list(begun.order_by("-started_at").prefetch_related("guesses")[:RESUMED])


def was_on_unlimited(player: Player) -> bool:
    """Whether their latest guess was in Unlimited rather than in the daily."""
    latest = player.guesses.filter(board__mode__in=RANKED_MODES).order_by("created_at", "pk")
    return latest.values_list("board__mode", flat=True).last() == Mode.UNLIMITED


@transaction.atomic
def start_unlimited(player: Player, level: rules.Level) -> Board:
    lock_player(player)
    return current_board(player, level) or player.boards.create(
        mode=Mode.UNLIMITED, difficulty=level.name, secret=level.random_code()
    )
