"""What a finished round says of each player, and of the group."""

from collections.abc import Iterable
from statistics import mean
from uuid import UUID

from django.db.models import Count, Q

from games.boards.models import Board, Status
from games.engine.solver.position import Position
from social.rooms.models import Room
from social.shared_boards.models import Sitting
from social.shared_boards.schemas import Credit, GroupRecord


def note_sitting(board: Board, present: Iterable[UUID]) -> None:
    group = {*present, *(row.player_id for row in board.rows if row.player_id)}
    if board.rows and len(group) > 1:
        Sitting.objects.bulk_create(Sitting(board=board, player_id=pk) for pk in group)


def credits_of(board: Board, room: Room) -> list[Credit]:
    best: dict[str, Credit] = {}
    position = Position.on(board.variant)
    for row, (code, clue) in zip(board.rows, board.clues, strict=True):
        before, position = len(position), position.after(code, clue)
        if name := room.name_of(row.player_id):
            credit = Credit(name=name, turn=row.turn, before=before, after=len(position))
            best[name] = min(
                credit, best.get(name, credit), key=lambda each: each.after / each.before
            )
    return sorted(best.values(), key=lambda each: each.turn)


def record_with(board: Board) -> GroupRecord | None:
    group = list(board.sittings.values_list("player", flat=True))
    if not group or None in group:
        return None
    together = (
        Sitting.objects.filter(board__in=Sitting.objects.filter(player=group[0]).values("board"))
        .values("board")
        .annotate(everybody=Count("pk"), ours=Count("pk", filter=Q(player__in=group)))
        .filter(everybody=len(group), ours=len(group))
        .values("board")
    )
    boards = Board.objects.filter(pk__in=together, difficulty=board.difficulty)
    rounds = list(boards.annotate(length=Count("guesses")).values_list("status", "length"))
    wins = [guesses for status, guesses in rounds if status == Status.WON]
    return GroupRecord(
        played=len(rounds),
        won=len(wins),
        best=min(wins, default=None),
        average=round(mean(wins), 1) if wins else None,
    )
