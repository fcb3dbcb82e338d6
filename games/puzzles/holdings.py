from typing import Any

from accounts import holdings
from accounts.holdings import Fate
from accounts.models import Player
from common.batches import in_batches
from games.puzzles.models import Ladder, Puzzle
from games.puzzles.schemas import PuzzleOut
from games.puzzles.sources import ladder_of


@holdings.register
class Puzzles(holdings.Holding):
    stage = holdings.Stage.BOARDS_OF_FEATURES
    on_erasure = dict.fromkeys(
        ["games.Puzzle.player", "games.Rush.player", "games.Ladder.player"], Fate.DELETED
    )

    def has_any(self, guest: Player) -> bool:
        return (
            guest.puzzles.exclude(solved_at=None).exists()
            or guest.rushes.exclude(solved=0).exists()
        )

    def merge(self, guest: Player, member: Player) -> None:
        """The higher grade stays. Of two like puzzles, a solved one stays, or the account's."""
        solved_days = guest.puzzles.exclude(solved_at=None).values("date")
        member.puzzles.filter(solved_at=None, date__in=solved_days).delete()
        guest.puzzles.filter(date__in=member.puzzles.values("date")).delete()
        is_open = {"kind": Puzzle.Kind.LADDER, "solved_at": None}
        guest.puzzles.filter(
            **is_open, grade__in=member.puzzles.filter(**is_open).values("grade")
        ).delete()
        guest.puzzles.update(player=member)
        guest.rushes.update(player=member)
        both = Ladder.objects.filter(player__in=[guest, member])
        if higher := both.order_by("grade", "run").last():
            both.exclude(pk=higher.pk).delete()
            both.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        return {
            "puzzle_grade": ladder_of(player).grade,
            "puzzles": map(_describe, in_batches(player.puzzles.all(), "created_at")),
            "rushes": (
                {"started_at": rush.started_at, "solved": rush.solved}
                for rush in in_batches(player.rushes.all(), "started_at")
            ),
        }


def _describe(puzzle: Puzzle) -> dict[str, Any]:
    hints, puzzle.hints = puzzle.hints, 0  # Their words would take long to work out again.
    return PuzzleOut.of(puzzle).model_dump(exclude={"clean"}) | {
        "hints": hints,
        "solved_at": puzzle.solved_at,
    }
