"""Personal bests, which only unassisted Daily and Unlimited wins can set."""

from collections import defaultdict

from django.db.models import Max, Min, Q, QuerySet
from pydantic import BaseModel

from games.boards.models import Board, Result
from games.boards.modes import RANKED_MODES
from games.engine import rules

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
    """Returns the bests for each difficulty, and for each custom board with a win."""
    by_level = _wins(results).values("difficulty").annotate(**MEASURES)
    found = {row["difficulty"]: Bests.model_validate(row) for row in by_level}
    return dict.fromkeys(rules.DIFFICULTIES, Bests()) | found


def best_rounds(results: QuerySet[Result]) -> dict[str, dict[str, Result]]:
    """By level and measure, the round that first reached each best."""
    wins, rounds = _wins(results), defaultdict[str, dict[str, Result]](dict)
    for measure, among, order in (
        ("most_points", wins, "-points"),
        ("fewest_guesses", wins, "score"),
        ("fastest", wins.filter(score__gt=1), "seconds"),
    ):
        for result in among.order_by("difficulty", order, "finished_at").distinct("difficulty"):
            rounds[result.difficulty][measure] = result
    return dict(rounds)


def bests_set_by(board: Board) -> list[str]:
    """The measures in which this round beat an earlier best. A first win beats nothing."""
    result = Result.objects.filter(board=board).first() if board.is_over else None
    if result is None:
        return []
    so_far = Result.objects.filter(player=result.player_id, finished_at__lte=result.finished_at)
    before = bests_among(so_far.exclude(pk=result.pk)).get(board.difficulty, Bests())
    after = bests_among(so_far).get(board.difficulty, Bests())
    return [name for name in MEASURES if getattr(before, name) not in (None, getattr(after, name))]
