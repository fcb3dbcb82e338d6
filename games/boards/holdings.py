from collections.abc import Iterator
from typing import Any

from django.db.models import Q

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from common.batches import in_batches
from games.boards import clashes
from games.boards import service as play
from games.boards.clashes import Clash
from games.boards.history import boards_of
from games.boards.models import Board, Status
from games.boards.modes import Mode
from games.boards.schemas import BoardOut

BOTH_STAY = (
    "Where you played the same day or difficulty in both, both rounds stay in your history, but"
    " only one counts: a finished one before an unfinished one."
)
RANKED_LOSS = "The daily you have begun in your account will end, as a loss on the leaderboards."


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
            yield BOTH_STAY
        if any(clash.costs_a_ranked_loss for clash in found):
            yield RANKED_LOSS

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
        boards = in_batches(boards_of(player).prefetch_related("guesses"), "created_at")
        return {"rounds": map(_describe, boards)}


def _describe(board: Board) -> dict[str, Any]:
    times = {"started_at": board.started_at, "finished_at": board.finished_at}
    return BoardOut.of(board).model_dump() | times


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
