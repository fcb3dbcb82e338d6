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


def _wins(results: QuerySet[Result]) -> QuerySet[Result]:
    return results.filter(
        won=True, assisted=False, voided=False, set_aside=False, mode__in=RANKED_MODES
    )


def bests_among(results: QuerySet[Result]) -> dict[str, Bests]:
    """By difficulty."""
    by_level = _wins(results).values("difficulty").annotate(**MEASURES)
    found = {row["difficulty"]: row for row in by_level}
    return {name: Bests.model_validate(found.get(name, {})) for name in rules.DIFFICULTIES}


def best_rounds(results: QuerySet[Result]) -> dict[str, Result | None]:
    """The round that first reached each best, among results of one difficulty."""
    wins = _wins(results)
    return {
        "most_points": wins.order_by("-points", "finished_at").first(),
        "fewest_guesses": wins.order_by("score", "finished_at").first(),
        "fastest": wins.filter(score__gt=1).order_by("seconds", "finished_at").first(),
    }


def bests_set_by(board: Board) -> list[str]:
    """The measures in which this round beat an earlier best. A first win beats nothing."""
    result = Result.objects.filter(board=board).first() if board.is_over else None
    if result is None:
        return []
    so_far = Result.objects.filter(player=result.player_id, finished_at__lte=result.finished_at)
    before = bests_among(so_far.exclude(pk=result.pk))[board.difficulty]
    after = bests_among(so_far)[board.difficulty]
    return [name for name in MEASURES if getattr(before, name) not in (None, getattr(after, name))]
