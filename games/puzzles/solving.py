"""Answering a puzzle, and taking hints."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import lock_player
from common.errors import Conflict, NotFound
from games.boards import play
from games.puzzles import sources
from games.puzzles.generator import first_broken
from games.puzzles.models import Ladder, Puzzle, Rush
from games.puzzles.steps import StepOut, steps_for

WRONG_IN_A_RUSH = timedelta(seconds=10)


def find(puzzle_id: UUID, player: Player | None) -> Puzzle:
    if player and (puzzle := player.puzzles.filter(pk=puzzle_id).first()):
        return puzzle
    raise NotFound(_("You have no such puzzle."))


def find_rush(rush_id: UUID, player: Player | None) -> Rush:
    if player and (rush := player.rushes.filter(pk=rush_id).first()):
        return rush
    raise NotFound(_("You have no such rush."))


def answer(puzzle_id: UUID, player: Player | None, code: str) -> tuple[Puzzle, int | None]:
    """Returns the puzzle and any row that the answer breaks. A repeat changes nothing."""
    with _changing(puzzle_id, player) as puzzle:
        play.check_code(code, puzzle.spec.variant)
        breaks = first_broken(puzzle.spec.rows, code)
        if code == puzzle.last_answer:
            return puzzle, breaks
        _check_open(puzzle)
        if breaks and not puzzle.wrong_answers:
            _on_the_ladder(puzzle, Ladder.count_miss)
        elif not breaks and puzzle.is_clean:
            _on_the_ladder(puzzle, Ladder.count_clean_solve)
        puzzle.last_answer = code
        puzzle.wrong_answers += bool(breaks)
        puzzle.solved_at = None if breaks else timezone.now()
        puzzle.save()
        if puzzle.rush:
            _go_on_with(puzzle.rush, is_solved=not breaks)
    return puzzle, breaks


def hint(puzzle_id: UUID, player: Player | None, number: int | None) -> StepOut:
    """Returns the next step or, given its number, one that was already shown."""
    with _changing(puzzle_id, player) as puzzle:
        _check_open(puzzle)
        if puzzle.rush:
            raise Conflict(_("There are no hints in a rush."), "no_hints")
        steps = steps_for(puzzle)
        wanted = min(number or len(steps), puzzle.hints + 1, len(steps))
        _on_the_ladder(puzzle, Ladder.count_hint)
        puzzle.hints = max(puzzle.hints, wanted)
        puzzle.save()
    return steps[wanted - 1]


def explanation(puzzle_id: UUID, player: Player | None) -> list[StepOut]:
    puzzle = find(puzzle_id, player)
    if puzzle.solved_at is None:
        raise Conflict(_("Solve the puzzle first, or take a hint."), "in_play")
    return steps_for(puzzle)


@contextmanager
def _changing(puzzle_id: UUID, player: Player | None) -> Iterator[Puzzle]:
    with transaction.atomic():
        if player:
            play.MOVES.spend(player.pk)
            lock_player(player)
        yield find(puzzle_id, player)


def _check_open(puzzle: Puzzle) -> None:
    if puzzle.solved_at:
        raise Conflict(_("This puzzle is already solved."), "puzzle_solved")
    if puzzle.rush and puzzle.rush.is_over:
        raise Conflict(_("Time is up."), "time_up")


def _on_the_ladder(puzzle: Puzzle, count: Callable[[Ladder], None]) -> None:
    """Playing a puzzle of another grade moves the ladder to that grade."""
    if puzzle.kind == Puzzle.Kind.LADDER:
        ladder = Ladder.objects.get_or_create(player_id=puzzle.player_id)[0]
        if puzzle.is_clean:
            ladder.move_to(puzzle.grade)
        if ladder.grade == puzzle.grade:
            count(ladder)
            ladder.save()


def _go_on_with(rush: Rush, *, is_solved: bool) -> None:
    if is_solved:
        rush.solved += 1
        sources.add_to_rush(rush.player, rush)
    else:
        rush.ends_at -= WRONG_IN_A_RUSH
    rush.save()
