"""The finished rounds that a player can look back on."""

from uuid import UUID

from django.db.models import Q

from accounts.models import Player
from games.boards.models import ENDED_AT, Board, BoardQuerySet, Status

BEGINNERS_ROUNDS = 3


def boards_of(player: Player | None) -> BoardQuerySet:
    """Returns their own boards, and each finished shared board on which they played a row."""
    if player is None:
        return Board.objects.none()
    return Board.objects.filter(Q(player=player) | Q(pk__in=_shared_ids(player)))


def _shared_ids(player: Player) -> set[UUID]:
    """They are fetched first, because an OR with a subquery would read every board."""
    shared = player.guesses.filter(board__player=None, board__finished_at__isnull=False)
    return set(shared.values_list("board", flat=True))


def history_of(player: Player | None) -> BoardQuerySet:
    return _in_history(boards_of(player))


def latest_rounds(player: Player | None, count: int) -> BoardQuerySet:
    """The start of their history. It is quick however long that is."""
    return _in_history(latest_boards(player, count))[:count]


def latest_boards(player: Player | None, count: int) -> BoardQuerySet:
    """Their shared boards, and so many of their own finished rounds."""
    if player is None:
        return Board.objects.none()
    own = _in_history(player.boards.all()).values_list("pk", flat=True)[:count]
    return Board.objects.filter(pk__in={*own, *_shared_ids(player)})


def _in_history(boards: BoardQuerySet) -> BoardQuerySet:
    played = boards.filter(Q(result__isnull=False) | Q(player=None) | Q(set_aside=True))
    played = played.exclude(sealed=True, status=Status.LOST)
    detailed = played.select_related("result", "review").prefetch_related("guesses")
    return detailed.annotate(ended_at=ENDED_AT).order_by("-ended_at", "-result", "pk")


def rounds_as_a_beginner(player: Player | None) -> int:
    """How many of their first few rounds the player has yet to finish."""
    return BEGINNERS_ROUNDS - (player.results.all()[:BEGINNERS_ROUNDS].count() if player else 0)
