import datetime
from typing import Literal, Self
from uuid import UUID

from django.db.models import Max
from django.utils import timezone
from pydantic import BaseModel, Field, StrictInt, StrictStr

from games.puzzles.models import Ladder, Puzzle, Rush
from games.puzzles.steps import StepOut, steps_for


class NewPuzzleIn(BaseModel):
    grade: StrictInt | None = Field(None, ge=1, le=5, description="The ladder's, unless given.")
    kind: Literal["ladder", "daily", "own"] = "ladder"


class AnswerIn(BaseModel):
    code: StrictStr = Field(examples=["123"])


class PuzzleRow(BaseModel):
    code: str
    exact: int
    misplaced: int


class LadderOut(BaseModel):
    grade: int
    run: int = Field(description="Clean solves in a row or, below 0, misses.")


class PuzzleOut(BaseModel):
    id: UUID
    kind: str
    grade: int
    pegs: int
    colours: int
    repeats: bool
    rows: list[PuzzleRow]
    status: Literal["open", "solved"]
    secret: str | None
    date: datetime.date | None
    hints: list[StepOut] = Field(description="Those given so far.")
    wrong_answers: int
    clean: bool = Field(description="No hint and no wrong answer so far.")

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        spec = puzzle.spec
        return cls(
            id=puzzle.pk,
            kind=puzzle.kind,
            grade=puzzle.grade,
            pegs=spec.variant.pegs,
            colours=puzzle.colours,
            repeats=puzzle.repeats,
            rows=[PuzzleRow(code=code, **clue._asdict()) for code, clue in spec.rows],
            status="solved" if puzzle.solved_at else "open",
            secret=puzzle.secret if puzzle.solved_at else None,
            date=puzzle.date,
            hints=steps_for(puzzle)[: puzzle.hints] if puzzle.hints else [],
            wrong_answers=puzzle.wrong_answers,
            clean=puzzle.is_clean,
        )


class RushOut(BaseModel):
    id: UUID
    status: Literal["running", "over"]
    solved: int
    best_before: int | None = Field(description="The most that an earlier rush solved.")
    ends_at: datetime.datetime
    now: datetime.datetime
    puzzle: PuzzleOut | None = Field(description="The one to solve now.")

    @classmethod
    def of(cls, rush: Rush) -> Self:
        puzzle = None if rush.is_over else rush.puzzles.filter(solved_at=None).first()
        earlier = Rush.objects.filter(player=rush.player_id, started_at__lt=rush.started_at)
        return cls(
            id=rush.pk,
            status="running" if puzzle else "over",
            solved=rush.solved,
            best_before=earlier.aggregate(most=Max("solved"))["most"],
            ends_at=rush.ends_at,
            now=timezone.now(),
            puzzle=PuzzleOut.of(puzzle) if puzzle else None,
        )


class AnswerOut(PuzzleOut):
    breaks: int | None = Field(description="The number of a row that a wrong answer breaks.")
    ladder: LadderOut | None
    rush: RushOut | None

    @classmethod
    def after(cls, puzzle: Puzzle, breaks: int | None) -> Self:
        on_ladder = puzzle.kind == Puzzle.Kind.LADDER
        ladder = Ladder.objects.filter(player=puzzle.player_id).first() if on_ladder else None
        return cls(
            **dict(PuzzleOut.of(puzzle)),
            breaks=breaks,
            ladder=LadderOut(grade=ladder.grade, run=ladder.run) if ladder else None,
            rush=RushOut.of(puzzle.rush) if puzzle.rush else None,
        )
