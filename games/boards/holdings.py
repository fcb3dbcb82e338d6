from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from common.batches import batches
from games.boards import clashes
from games.boards import service as play
from games.boards.clashes import Clash
from games.boards.history import boards_of
from games.boards.models import Board, Guess, Status
from games.boards.modes import Mode
from games.boards.schemas import BoardOut

BOTH_STAY = _(
    "Where you played the same day or difficulty in both, both rounds stay in your history, but"
    " only one counts: a finished one before an unfinished one."
)
RANKED_LOSS = _("The daily you have begun in your account will end, as a loss on the leaderboards.")


@holdings.register
class Rounds(holdings.Holding):
    stage = holdings.Stage.BOARDS
    on_erasure = {
        "games.Board.player": Fate.DELETED,
        "games.Result.player": Fate.DELETED,
        "games.Guess.player": Fate.ANONYMISED,  # On a shared board. Others go with their own.
    }

    def has_any(self, guest: Player) -> bool:
        return guest.guesses.exists()

    def foretell_merge(self, guest: Player, member: Player) -> Iterator[str]:
        found = _clashes(guest, member)
        if any(clash.loser.rows for clash in found):
            yield str(BOTH_STAY)
        losers = [clash.loser for clash in found if not clash.costs_a_ranked_loss]
        cut_short = [board.player_id for board in losers if board.rows and not board.is_over]
        if count := cut_short.count(guest.pk):
            yield ngettext(
                "%(count)d round that you began as a guest can no longer be played.",
                "%(count)d rounds that you began as a guest can no longer be played.",
                count,
            ) % {"count": count}
        if count := cut_short.count(member.pk):
            yield ngettext(
                "%(count)d round that you began in your account can no longer be played.",
                "%(count)d rounds that you began in your account can no longer be played.",
                count,
            ) % {"count": count}
        if any(clash.costs_a_ranked_loss for clash in found):
            yield str(RANKED_LOSS)

    def merge(self, guest: Player, member: Player) -> None:
        clashes.lock(Board.objects.filter(player__in=[guest, member]))
        for board in Board.objects.filter(player__in=[guest, member]).overdue_dailies():
            play.settled(board)
        for clash in _clashes(guest, member):
            clashes.settle(clash)
        guest.boards.update(player=member, merged=True)
        guest.results.update(player=member, ranked=False)
        guest.guesses.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        return {
            "rounds": chain.from_iterable(map(_describe, batches(boards_of(player), "created_at")))
        }


def _describe(boards: list[Board]) -> Iterator[dict[str, Any]]:
    # Prefetched rows would be slower, and their cycles would wait for the collector.
    rows: dict[UUID, list[Any]] = defaultdict(list)
    guesses = Guess.objects.filter(board__in=[board.pk for board in boards])
    for row in guesses.values_list("board", "turn", "code", "exact", "misplaced", named=True):
        rows[row.board].append(row)
    for board in boards:
        board.rows = rows[board.pk]
        times = {"started_at": board.started_at, "finished_at": board.finished_at}
        yield BoardOut.of(board).model_dump() | times


def _clashes(guest: Player, member: Player) -> list[Clash]:
    """A player has one board for each date, and one open round for each difficulty."""
    same_day = Q(date__in=guest.boards.values("date")) & Q(date__in=member.boards.values("date"))
    candidates = Board.objects.counted().filter(
        same_day | Q(mode=Mode.UNLIMITED, status=Status.PLAYING), player__in=[guest, member]
    )
    places = {
        (board.player_id, board.date or board.difficulty): board
        for board in candidates.prefetch_related("guesses")
    }
    return [
        Clash(accounts=places[member.pk, place], guests=board)
        for (player_id, place), board in places.items()
        if player_id == guest.pk and (member.pk, place) in places
    ]
