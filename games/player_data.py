"""What merging, downloading and erasing a player do with this app's data."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.player_data import Fate, PlayerData
from common.database.batches import batches, in_batches
from games.boards import clashes, play
from games.boards.clashes import Clash
from games.boards.history import boards_of
from games.boards.models import Board, Guess, Handover, Result, Status
from games.boards.modes import Mode
from games.boards.schemas import BoardOut
from games.puzzles.models import Ladder, Puzzle
from games.puzzles.schemas import PuzzleOut
from games.puzzles.sources import ladder_of
from games.stats import subtotals
from games.stats.summary import stats_of

ROUNDS_AT_ONCE = 1000
BOTH_STAY = _(
    "Where you played the same day or difficulty in both, both rounds stay in your history, but"
    " only one counts: a finished one before an unfinished one."
)
RANKED_LOSS = _("The daily you have begun in your account will end, as a loss on the leaderboards.")


class Rounds(PlayerData):
    on_erasure = {
        "games.Board.player": Fate.DELETED,
        "games.Result.player": Fate.DELETED,
        "games.Subtotal.player": Fate.DELETED,
        "games.Handover.guest": Fate.DELETED,
        "games.Handover.member": Fate.DELETED,
        # This is for rows on shared boards. The rest go with their board.
        "games.Guess.player": Fate.ANONYMISED,
    }

    def has_any(self, guest: Player) -> bool:
        return guest.guesses.exists()

    def merge_warnings(self, guest: Player, member: Player) -> Iterator[str]:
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
        # Only these can clash or change.
        changeable = Q(date__isnull=False) | Q(status=Status.PLAYING)
        clashes.lock(Board.objects.filter(changeable, player__in=[guest, member]))
        for board in Board.objects.filter(player__in=[guest, member]).overdue_dailies():
            play.settled(board)
        for clash in _clashes(guest, member):
            clashes.settle(clash)
        guest.guesses.filter(board__player=None).update(player=member)
        _move(guest.boards.exclude(mode=Mode.UNLIMITED, finished_at__isnull=False), member)
        Handover.objects.create(guest=guest, member=member)

    def clear_some(self, player: Player) -> bool:
        latest = player.boards.order_by("-created_at").values_list("pk", flat=True)
        batch = Board.objects.filter(pk__in=list(latest[:ROUNDS_AT_ONCE]))
        heir = Handover.objects.filter(guest=player).values("member")
        if member := Player.objects.locked().filter(pk__in=heir).first():
            _move(batch, member)
        else:
            batch.delete()
        return player.boards.exists()

    def export(self, player: Player) -> dict[str, Any]:
        return {
            "rounds": chain.from_iterable(
                map(_describe_boards, batches(boards_of(player), "created_at"))
            )
        }


def _move(boards: QuerySet[Board], member: Player) -> None:
    Guess.objects.filter(board__in=boards).update(player=member)
    Result.objects.filter(board__in=boards).update(player=member, ranked=False)
    boards.update(player=member, merged=True)
    subtotals.forget(member)


def _describe_boards(boards: list[Board]) -> Iterator[dict[str, Any]]:
    # Plain tuples are faster than prefetched models, and their memory is freed at once.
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
        Clash(account_board=places[member.pk, place], guest_board=board)
        for (player_id, place), board in places.items()
        if player_id == guest.pk and (member.pk, place) in places
    ]


class Statistics(PlayerData):
    def export(self, player: Player) -> dict[str, Any]:
        return {"statistics": stats_of(player).model_dump(mode="json", exclude={"rating"})}


class Puzzles(PlayerData):
    on_erasure = dict.fromkeys(
        ["games.Puzzle.player", "games.Rush.player", "games.Ladder.player"], Fate.DELETED
    )

    def has_any(self, guest: Player) -> bool:
        return (
            guest.puzzles.exclude(solved_at=None).exists()
            or guest.rushes.exclude(solved=0).exists()
        )

    def merge(self, guest: Player, member: Player) -> None:
        """Keeps the higher grade.

        Of two clashing puzzles, keeps the solved one, or the account's.
        """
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
            "puzzles": map(_describe_puzzle, in_batches(player.puzzles.all(), "created_at")),
            "rushes": (
                {"started_at": rush.started_at, "solved": rush.solved}
                for rush in in_batches(player.rushes.all(), "started_at")
            ),
        }


def _describe_puzzle(puzzle: Puzzle) -> dict[str, Any]:
    hints, puzzle.hints = puzzle.hints, 0  # Putting the hints into words again would be slow.
    return PuzzleOut.of(puzzle).model_dump(exclude={"clean"}) | {
        "hints": hints,
        "solved_at": puzzle.solved_at,
    }


class Lessons(PlayerData):
    on_erasure = {"games.FinishedLesson.player": Fate.DELETED}

    def has_any(self, guest: Player) -> bool:
        return guest.lessons.exists()

    def merge(self, guest: Player, member: Player) -> None:
        guest.lessons.filter(slug__in=member.lessons.values("slug")).delete()
        guest.lessons.update(player=member)

    def export(self, player: Player) -> dict[str, Any]:
        return {"lessons": list(player.lessons.order_by("pk").values("slug", "finished_at"))}
