"""The finished rounds that a player can look back on."""

from django.db.models import Q
from django.db.models.functions import Coalesce

from accounts.models import Player
from games.boards.models import Board, BoardQuerySet, Status

BEGINNERS_ROUNDS = 3


def boards_of(player: Player | None) -> BoardQuerySet:
    """Returns their own boards, and each finished shared board on which they played a row."""
    if player is None:
        return Board.objects.none()
    shared = player.guesses.filter(board__player=None, board__finished_at__isnull=False)
    # The ids are fetched first, because an OR with a subquery would read every board.
    shared_ids = set(shared.values_list("board", flat=True))
    return Board.objects.filter(Q(player=player) | Q(pk__in=shared_ids))


def history_of(player: Player | None) -> BoardQuerySet:
    played = boards_of(player).filter(Q(result__isnull=False) | Q(player=None) | Q(set_aside=True))
    played = played.exclude(sealed=True, status=Status.LOST)
    detailed = played.select_related("result", "review").prefetch_related("guesses")
    dated = detailed.annotate(ended_at=Coalesce("finished_at", "started_at"))
    return dated.order_by("-ended_at", "-result", "pk")


def rounds_as_a_beginner(player: Player | None) -> int:
    """How many of their first few rounds the player has yet to finish."""
    return BEGINNERS_ROUNDS - (player.results.all()[:BEGINNERS_ROUNDS].count() if player else 0)
