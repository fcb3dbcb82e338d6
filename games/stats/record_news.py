"""What one win did to the player's records: which it beat, or how close it came."""

from dataclasses import dataclass, field

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.models import Board, Result, Status
from games.stats import records, subtotals
from games.stats.records import GUESSES, POINTS, SECONDS, Measure, Records, RecordStep

CLOSE_SECONDS = 10


@dataclass
class RecordNews:
    is_first: bool = False
    beaten: list[tuple[Measure, list[RecordStep]]] = field(default_factory=list)
    close: str = ""


def news_of(board: Board) -> RecordNews:
    """Compares a round with those before it, so a later record does not change its news."""
    own = records.wins_of(board.player_id).filter(board=board)
    if board.status != Status.WON or not (result := own.first()):
        return RecordNews()
    wins = subtotals.possible_records(board.player_id).filter(difficulty=board.difficulty)
    at = result.finished_at
    so_far = wins.filter(Q(finished_at__lt=at) | Q(finished_at=at, pk__lte=result.pk))
    standing = records.records_among(so_far)[board.difficulty]
    if standing.points[0].board == board.pk:
        return RecordNews(is_first=True)
    beaten = [
        (measure, steps)
        for measure, steps in standing.drawn
        if len(steps) > 1 and steps[-1].board == board.pk
    ]
    return RecordNews(beaten=beaten, close="" if beaten else _how_close(board, result, standing))


def _how_close(board: Board, result: Result, standing: Records) -> str:
    short = {
        measure: records.shortfall(measure, value, steps[-1].value)
        for measure, steps in standing.drawn
        if (value := records.value_of(result, measure)) is not None and steps[-1].board != board.pk
    }
    if not short[POINTS]:
        return _("You equalled your record for points.")
    if not short[GUESSES]:
        return ngettext(
            "As few guesses as your record, and only %(count)s point short.",
            "As few guesses as your record, and only %(count)s points short.",
            short[POINTS],
        ) % {"count": short[POINTS]}
    if short.get(SECONDS) == 0:
        return _("You equalled your fastest time.")
    if short.get(SECONDS, CLOSE_SECONDS + 1) <= CLOSE_SECONDS:
        return ngettext(
            "Only %(count)s second off your fastest time.",
            "Only %(count)s seconds off your fastest time.",
            short[SECONDS],
        ) % {"count": short[SECONDS]}
    return _("Only one guess off your record.") if short[GUESSES] == 1 else ""
