from uuid import UUID

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import PositiveInt

from accounts.players import current_player, ensure_player
from common.api import responses
from games.puzzles import solving, sources
from games.puzzles.schemas import AnswerIn, AnswerOut, NewPuzzleIn, PuzzleOut, RushOut
from games.puzzles.steps import StepOut

router = Router(tags=["puzzles"])


@router.post("/puzzles", response=responses(PuzzleOut))
def open_puzzle(request: HttpRequest, body: NewPuzzleIn | None = None) -> PuzzleOut:
    """The open puzzle of that kind and grade, or a new one."""
    player, asked = ensure_player(request), body or NewPuzzleIn(grade=None)
    if asked.kind == "daily":
        return PuzzleOut.of(sources.of_the_day(player))
    if asked.kind == "own":
        return PuzzleOut.of(sources.of_their_own(player))
    return PuzzleOut.of(sources.on_the_ladder(player, asked.grade))


@router.get("/puzzles/{puzzle_id}", response=responses(PuzzleOut))
def read_puzzle(request: HttpRequest, puzzle_id: UUID) -> PuzzleOut:
    return PuzzleOut.of(solving.find(puzzle_id, current_player(request)))


@router.post("/puzzles/{puzzle_id}/answers", response=responses(AnswerOut))
def answer_puzzle(request: HttpRequest, puzzle_id: UUID, body: AnswerIn) -> AnswerOut:
    """Sending the latest answer again is harmless."""
    return AnswerOut.after(*solving.answer(puzzle_id, current_player(request), body.code))


@router.post("/puzzles/{puzzle_id}/hint", response=responses(StepOut))
def hint_at_puzzle(
    request: HttpRequest, puzzle_id: UUID, step: Query[PositiveInt | None] = None
) -> StepOut:
    """The next step. With `step`, counted from 1, asking again is harmless."""
    return solving.hint(puzzle_id, current_player(request), step)


@router.get("/puzzles/{puzzle_id}/explanation", response=responses(list[StepOut]))
def explain_puzzle(request: HttpRequest, puzzle_id: UUID) -> list[StepOut]:
    return solving.explanation(puzzle_id, current_player(request))


@router.post("/rushes", response=responses(RushOut))
def start_rush(request: HttpRequest) -> RushOut:
    """The rush that is running, or a new one."""
    return RushOut.of(sources.start_rush(ensure_player(request)))


@router.get("/rushes/{rush_id}", response=responses(RushOut))
def read_rush(request: HttpRequest, rush_id: UUID) -> RushOut:
    return RushOut.of(solving.find_rush(rush_id, current_player(request)))
