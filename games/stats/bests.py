"""Personal bests, which only unassisted Daily and Unlimited wins can set."""

from django.db.models import Max, Min, Q, QuerySet
from pydantic import BaseModel

from games import rules
from games.boards.models import Board, Result
from games.boards.modes import RANKED_MODES

MEASURES = {
    "most_points": Max("points"),
    "fewest_guesses": Min("score"),
    # The clock starts with the first guess, so a first-guess win takes no time.
    "fastest": Min("seconds", filter=Q(score__gt=1)),
}


class Bests(BaseModel):
    most_points: int | None = None
    fewest_guesses: int | None = None
    fastest: int | None = None


def bests_among(results: QuerySet[Result]) -> dict[str, Bests]:
    """By difficulty."""
    wins = results.filter(
        won=True, assisted=False, voided=False, set_aside=False, mode__in=RANKED_MODES
    )
    found = {row["difficulty"]: row for row in wins.values("difficulty").annotate(**MEASURES)}
    return {name: Bests.model_validate(found.get(name, {})) for name in rules.DIFFICULTIES}


def bests_set_by(board: Board) -> list[str]:
    """The measures in which this round beat all of its player's earlier ones."""
    result = Result.objects.filter(board=board).first() if board.is_over else None
    if result is None:
        return []
    so_far = Result.objects.filter(player=result.player_id, finished_at__lte=result.finished_at)
    before = bests_among(so_far.exclude(pk=result.pk))[board.difficulty]
    after = bests_among(so_far)[board.difficulty]
    return [name for name in MEASURES if getattr(before, name) != getattr(after, name)]
