"""Where a player's next puzzle comes from. Asking again gives the one that is open."""

from datetime import date, timedelta
from random import Random
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import lock_player
from common.errors import NotFound
from common.throttles import cpu_budget
from games import days
from games.boards.history import latest_boards
from games.boards.models import BoardQuerySet
from games.boards.play import MOVES
from games.puzzles import bank
from games.puzzles.generator import PuzzleSpec, grade_of
from games.puzzles.models import Ladder, Puzzle, Rush

NOT_AGAIN_WITHIN = 30
RUSH = timedelta(minutes=3)
SOLVES_A_GRADE = 4
SATURDAY = 5
MISSED_WITHIN = 100  # rounds
MISSED_LAST_CODE = [{"before": 1, "possible": False}]


def ladder_of(player: Player | None) -> Ladder:
    return (Ladder.objects.filter(player=player).first() if player else None) or Ladder()


@transaction.atomic
def on_the_ladder(player: Player, grade: int | None) -> Puzzle:
    _throttle_and_lock(player)
    grade = grade or ladder_of(player).grade
    is_open = player.puzzles.filter(kind=Puzzle.Kind.LADDER, grade=grade, solved_at=None)
    return is_open.first() or _from_the_bank(player, grade, kind=Puzzle.Kind.LADDER)


@transaction.atomic
def of_the_day(player: Player) -> Puzzle:
    _throttle_and_lock(player)
    today = days.today()
    return player.puzzles.filter(date=today).first() or _give_the_days(player, today)


def _give_the_days(player: Player, day: date) -> Puzzle:
    daily = {"kind": Puzzle.Kind.DAILY, "date": day}
    # An upgrade or a new key must not give two players different puzzles on one day.
    if given := Puzzle.objects.filter(date=day).first():
        return _give(player, given.spec, grade=given.grade, line=given.line, **daily)
    week = (day.toordinal() - 1) // 7  # Day 1 of the calendar was a Monday.
    if day.weekday() < SATURDAY:
        grade, turn = 3, 5 * week + day.weekday()
    else:
        grade, turn = 4, 2 * week + day.weekday() - SATURDAY
    line = bank.in_turn(grade, _secret_chance("order"), turn)
    spec = bank.spec_of(line).disguised(_secret_chance(day.isoformat()))
    return _give(player, spec, grade=grade, line=line, **daily)


def _secret_chance(about: str) -> Random:
    return Random(salted_hmac("puzzle", about).hexdigest())


def missed_chances(player: Player | None) -> BoardQuerySet:
    """Finds rounds in which one code was left and they played another, unless solved since."""
    solved = (
        player.puzzles.exclude(board=None).exclude(solved_at=None)
        if player
        else Puzzle.objects.none()
    )
    missed = latest_boards(player, MISSED_WITHIN).filter(
        sealed=False, review__rows__contains=MISSED_LAST_CODE
    )
    return missed.exclude(pk__in=solved.values("board"))


@transaction.atomic
def of_their_own(player: Player) -> Puzzle:
    _throttle_and_lock(player)
    if is_open := player.puzzles.filter(kind=Puzzle.Kind.OWN, solved_at=None).first():
        return is_open
    board = missed_chances(player).order_by("finished_at").last()
    if board is None:
        raise NotFound(_("You have no missed codes left to solve."), "no_own_puzzle")
    turn = next(row.turn for row in board.review.round.rows if row.before == 1)
    guesses = tuple(row.code for row in board.rows[: turn - 1])
    with cpu_budget(player.pk):
        spec = PuzzleSpec(board.variant, board.secret, guesses).without_spare_rows()
        grade = grade_of(spec)
    return _give(player, spec, kind=Puzzle.Kind.OWN, grade=grade, board=board)


@transaction.atomic
def start_rush(player: Player) -> Rush:
    _throttle_and_lock(player)
    now = timezone.now()
    if running := player.rushes.filter(ends_at__gt=now).first():
        return running
    # Only the score of an earlier rush is kept.
    player.puzzles.filter(kind=Puzzle.Kind.RUSH).delete()
    rush = player.rushes.create(started_at=now, ends_at=now + RUSH)
    add_to_rush(player, rush)
    return rush


def add_to_rush(player: Player, rush: Rush) -> None:
    _from_the_bank(
        player, min(5, 1 + rush.solved // SOLVES_A_GRADE), kind=Puzzle.Kind.RUSH, rush=rush
    )


def _from_the_bank(player: Player, grade: int, **fields: Any) -> Puzzle:
    latest = player.puzzles.filter(grade=grade).order_by("-created_at")[:NOT_AGAIN_WITHIN]
    line, spec = bank.draw(grade, Random(), set(latest.values_list("line", flat=True)))
    return _give(player, spec, grade=grade, line=line, **fields)


def _give(player: Player, spec: PuzzleSpec, **fields: Any) -> Puzzle:
    shape = {"colours": spec.variant.colours, "repeats": spec.variant.repeats}
    return player.puzzles.create(secret=spec.secret, guesses=spec.guesses, **shape, **fields)


def _throttle_and_lock(player: Player) -> None:
    MOVES.spend(player.pk)
    lock_player(player)
