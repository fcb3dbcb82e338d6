"""Grades each guess of a round. docs/playing/review.md explains the figures."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from statistics import mean
from typing import Literal

from pydantic import BaseModel, Field

from games.engine.rules import Clue, Variant, clue_for
from games.engine.solver import perfect_play
from games.engine.solver.lookahead import likely_cost
from games.engine.solver.position import Position, Row
from games.engine.solver.search import best_guess

Grade = Literal["best", "good", "fair", "weak", "wasted"]
Fortune = Literal["lucky", "ordinary", "unlucky"]
Slip = Literal["weak_opening", "told_little", "ignored_clue", "missed_last_code"]

GOOD, FAIR = 0.9, 0.7
WITHOUT_A_CHANCE_TO_WIN = 0.95
LUCKY, UNLUCKY = 0.75, 0.25
FEW_CODES = 8
# This is above the 0.06 that two pairs cost, since the help recommends that opening.
SMALL_COST = 0.1


class RowReview(BaseModel):
    turn: int
    before: int
    after: int
    expected: float = Field(description="The codes that such a guess leaves, on average.")
    best_code: str
    best_expected: float
    possible: bool = Field(description="Whether the guess could have been the secret.")
    ruled_out_by: int | None = Field(description="The first row that shows it could not.")
    grade: Grade
    skill: int
    luck: int | None = Field(description="Null if only one clue could have come.")
    fortune: Fortune
    codes_left: list[str] = Field(description=f"Listed when there are {FEW_CODES} or fewer.")
    cost: float | None = Field(
        None, description="Guesses lost on average against perfect play. Null unless exact."
    )
    perfect_code: str | None = Field(None, description="A guess of no cost. Null unless exact.")
    estimated_cost: float | None = Field(None, description="Given where `cost` is not.")
    slip: Slip | None = Field(None, description="What was wrong with a guess that cost much.")

    @property
    def likely_cost(self) -> float:
        return self.cost or self.estimated_cost or 0


class RoundReview(BaseModel):
    rows: list[RowReview]
    skill: int | None = Field(description="From 0 to 100. Null for a round with no guess.")
    luck: int | None = Field(description="From 0 to 100, where 50 is the average.")


class ClueGroup(BaseModel):
    exact: int
    misplaced: int
    codes: int = Field(description="How many of the codes left would give this clue.")


class WhatIf(BaseModel):
    cost: float | None = Field(description="As in a review's row. Null unless exact.")
    estimated_cost: float | None = Field(description="Given where `cost` is not.")
    groups: list[ClueGroup] = Field(description="The largest comes first.")


def review_on(
    variant: Variant, rows: Sequence[Row], search: Callable[[Position], str] = best_guess
) -> RoundReview:
    search = cache(search)  # A guess that tells nothing leaves the same position.
    position = Position.on(variant)
    reviewed = []
    for turn, (guess, clue) in enumerate(rows, start=1):
        reviewed.append(_review_last(rows[:turn], position, search(position)))
        position = position.after(guess, clue)
    skills = [row.skill for row in reviewed]
    lucks = [row.luck for row in reviewed if row.luck is not None] or [50]
    return RoundReview(
        rows=reviewed,
        skill=round(mean(skills)) if rows else None,
        luck=round(mean(lucks)) if rows else None,
    )


def _review_last(rows: Sequence[Row], position: Position, best: str) -> RowReview:
    *earlier, (guess, clue) = rows
    left = position.after(guess, clue)
    ruled_out_by = next(
        (turn for turn, row in enumerate(earlier, start=1) if clue_for(guess, row[0]) != row[1]),
        None,
    )
    expected, best_expected = position.expected(guess), position.expected(best)
    if len(position) == 1:
        skill = float(ruled_out_by is None)
    else:
        skill = math.log(len(position) / expected) / math.log(len(position) / best_expected)
    if ruled_out_by and position.allows(best):
        skill = min(skill, WITHOUT_A_CHANCE_TO_WIN)
    luck = luck_of(position, guess, clue)
    verdict = perfect_play.judge(position, guess)
    is_sound = verdict.cost <= SMALL_COST if verdict else skill >= GOOD
    return RowReview(
        turn=len(rows),
        before=len(position),
        after=len(left),
        expected=expected,
        best_code=best,
        best_expected=best_expected,
        possible=ruled_out_by is None,
        ruled_out_by=ruled_out_by,
        grade=_grade(skill),
        skill=math.floor(100 * skill),
        luck=None if luck is None else round(100 * luck),
        fortune=_fortune(luck),
        codes_left=left.codes() if len(left) <= FEW_CODES else [],
        cost=verdict.cost if verdict else None,
        perfect_code=verdict.perfect_code if verdict else None,
        estimated_cost=None if verdict else likely_cost(position, guess, best),
        slip=None if is_sound or clue.exact == len(guess) else _slip(position, guess, len(rows)),
    )


def what_if(position: Position, guess: str) -> WhatIf:
    """Gives a guess the same cost as the review would, had it been played."""
    verdict = perfect_play.judge(position, guess)
    groups = sorted(position.split(guess).items(), key=lambda group: (-group[1], group[0]))
    return WhatIf(
        cost=verdict.cost if verdict else None,
        estimated_cost=None if verdict else likely_cost(position, guess, best_guess(position)),
        groups=[ClueGroup(**clue._asdict(), codes=codes) for clue, codes in groups],
    )


def _slip(position: Position, guess: str, turn: int) -> Slip:
    """With many codes left, a guess that cannot be the code is no fault in itself."""
    if turn == 1:
        return "weak_opening"
    if len(position) == 1:
        return "missed_last_code"
    if position.allows(guess):
        return "told_little"
    in_play = position.space.colour_counts[position.possible].any(axis=0)
    wastes_a_peg = not all(in_play[int(digit) - 1] for digit in guess)
    return (
        "ignored_clue"
        if wastes_a_peg or len(position) <= perfect_play.EXACT_LEFT
        else "told_little"
    )


def luck_of(position: Position, guess: str, clue: Clue) -> float | None:
    """The share of possible secrets that would have left more to do. An equal one counts half."""
    sizes = position.split(guess)
    if len(sizes) == 1:
        return None
    to_do = {each: size if each.exact < len(guess) else 0 for each, size in sizes.items()}
    worse = sum(size for each, size in sizes.items() if to_do[each] > to_do[clue])
    equal = sum(size for each, size in sizes.items() if to_do[each] == to_do[clue])
    return (worse + equal / 2) / len(position)


def _grade(skill: float) -> Grade:
    if skill == 1:
        return "best"
    if skill >= GOOD:
        return "good"
    if skill >= FAIR:
        return "fair"
    return "weak" if skill else "wasted"


def _fortune(luck: float | None) -> Fortune:
    if luck is None or UNLUCKY < luck < LUCKY:
        return "ordinary"
    return "lucky" if luck >= LUCKY else "unlucky"
