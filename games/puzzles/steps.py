"""A puzzle's explanation, which also gives its hints."""

from functools import lru_cache

from pydantic import BaseModel, Field

from common.throttles import cpu_budget
from games.engine.deduction.explainer import explain
from games.engine.deduction.steps import Group, grouped
from games.explanations import sentences
from games.puzzles.generator import PuzzleSpec
from games.puzzles.models import Puzzle

KEPT = 64


class CellOut(BaseModel):
    place: int
    colour: int


class StepOut(BaseModel):
    rule: str
    rows: list[int] = Field(description="Empty if it needs only what earlier steps found.")
    text: str
    removes: list[CellOut]
    done: bool = Field(description="Whether one colour is now left in each place.")


@lru_cache(KEPT)
def _groups(spec: PuzzleSpec) -> list[Group]:
    return grouped(explain(spec.variant, spec.rows))


def steps_for(puzzle: Puzzle) -> list[StepOut]:
    with cpu_budget(puzzle.player_id):
        return steps_of(puzzle.spec)


def steps_of(spec: PuzzleSpec) -> list[StepOut]:
    return [
        StepOut(
            rule=group.rule.name.lower(),
            rows=list(group.rows),
            text=" ".join(sentences(group.steps)),
            removes=[CellOut(place=place, colour=int(colour)) for place, colour in group.removes],
            done=group.after.code is not None,
        )
        for group in _groups(spec)
    ]
