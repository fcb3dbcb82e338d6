"""Asking for the review of a finished round, and storing it."""

from datetime import timedelta
from typing import Literal
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from pydantic import BaseModel, Field

from accounts.models import Player
from common.jobs import hand_over
from common.limits import Limit
from common.refusals import Conflict
from games.analysis import thinking
from games.analysis.models import Review
from games.boards import service as play
from games.boards.models import Board, Guess
from games.solver.review import RoundReview, review_on

REVIEWS = Limit("reviews", 30, timedelta(minutes=1), "That is a lot of reviews. Wait a minute.")
ASK_AGAIN_AFTER = timedelta(seconds=8)
CATCH_UP_WITHIN = timedelta(days=2)
CATCH_UP_BATCH = 100


class Pending(BaseModel):
    status: Literal["computing", "delayed"] = Field(description="Delayed if no worker answers.")
    message: str


COMPUTING = Pending(status="computing", message="Looking at every guess…")
DELAYED = Pending(
    status="delayed",
    message="The reviewer is away or busy just now. Play on: this review will be in your history.",
)


def finished_board(board_id: UUID, player: Player | None) -> Board:
    board = play.find_board(board_id, player)
    check_finished(board)
    return board


def check_finished(board: Board) -> None:
    if not board.is_over:
        play.check_in_play(board)  # One that was set aside never will be.
        raise Conflict("This round is still being played. Finish it to see its review.", "in_play")


def review_of(board: Board, player: Player | None) -> RoundReview | Pending:
    """Ask again until it is no longer pending."""
    now = timezone.now()
    review = Review.objects.filter(board=board).first()
    if review and review.rows is not None:
        return RoundReview.model_validate(review, from_attributes=True)
    if review is None or now - review.queued_at > ASK_AGAIN_AFTER:
        REVIEWS.spend(player and player.pk)
        if thinking.is_light(board.variant):
            return compute(board)
        review, _ = Review.objects.update_or_create(board=board, defaults={"queued_at": now})
        if not hand_over("games.tasks.review_board", str(board.pk)):
            return DELAYED
    return DELAYED if now - review.asked_at > ASK_AGAIN_AFTER else COMPUTING


def compute(board: Board) -> RoundReview:
    review = review_on(board.variant, board.clues)
    with transaction.atomic():
        # The board may have been deleted during the search.
        if Board.objects.locked().filter(pk=board.pk).exists():
            Review.objects.update_or_create(board=board, defaults=review.model_dump())
    return review


def compute_if_missing(board_id: str) -> None:
    if board := Board.objects.unreviewed().filter(pk=board_id).first():
        compute(board)


def catch_up() -> None:
    """Review recent rounds that nobody has asked about, so that skill over time has no gaps."""
    recent = Board.objects.unreviewed().filter(
        Exists(Guess.objects.filter(board=OuterRef("pk"))),
        result__finished_at__gt=timezone.now() - CATCH_UP_WITHIN,
    )
    for board in recent.order_by("-result__finished_at")[:CATCH_UP_BATCH]:
        compute(board)
