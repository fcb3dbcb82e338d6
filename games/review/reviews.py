"""Asking for the review of a finished round, and storing it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import BaseModel, Field

from accounts.models import Player
from common.errors import Conflict, TooFast
from common.jobs import enqueue
from common.rate_limits import RateLimit
from common.throttles import cpu_budget
from games.boards import play
from games.boards.models import Board, BoardQuerySet, Guess, Status
from games.engine.rules import Variant
from games.engine.solver.perfect_play import play_out
from games.engine.solver.position import Row
from games.engine.solver.review import RoundReview, review_on
from games.review import search_limits
from games.review.models import ENGINE, Review
from games.review.totals import totals_of

REVIEWS = RateLimit(
    "reviews", 30, timedelta(minutes=1), gettext_lazy("That is a lot of reviews. Wait a minute.")
)
ASK_AGAIN_AFTER = timedelta(seconds=8)
MOST_QUEUED = 3
CATCH_UP_WITHIN = timedelta(days=2)
CATCH_UP_BATCH = 100


class Pending(BaseModel):
    status: Literal["computing", "delayed"] = Field(description="Delayed if no worker answers.")
    message: str


def _computing() -> Pending:
    return Pending(status="computing", message=_("Looking at every guess…"))


def renewing() -> Pending:
    message = _(
        "This is an older review. It will say more once every guess has been looked at again."
    )
    return Pending(status="computing", message=message)


def _delayed() -> Pending:
    message = _(
        "The reviewer is away or busy just now. Play on: this review will be in your history."
    )
    return Pending(status="delayed", message=message)


def finished_board(board_id: UUID, player: Player | None) -> Board:
    board = play.find_board(board_id, player)
    check_finished(board)
    search_limits.check_within_reach(board.variant)
    return board


def check_finished(board: Board) -> None:
    if not board.is_over:
        # This refuses a board that was set aside, which will never finish.
        play.check_in_play(board)
        raise Conflict(
            _("This round is still being played. Finish it to see its review."), "in_play"
        )
    if not board.shows_secret:
        raise Conflict(_("Others are still playing. The review comes when they stop."), "in_play")


def review_of(board: Board, player: Player | None) -> RoundReview | Pending:
    """The caller should ask again for as long as the answer is `Pending`."""
    review = ask_for(board, player)
    return review if isinstance(review, Pending) else review.round


def ask_for(board: Board, player: Player | None) -> Review | Pending:
    """Returns the review or starts it. An outdated one is returned until the new one is ready."""
    search_limits.check_within_reach(board.variant)
    now = timezone.now()
    review = Review.objects.filter(board=board).first()
    if review and review.is_current:
        return review
    older = review if review and review.rows is not None else None
    is_light = search_limits.is_light(board.variant)
    if review is None or is_light or now - review.queued_at > ASK_AGAIN_AFTER:
        if not is_light and _queued_for(player, now) >= MOST_QUEUED:
            return older or _computing()
        try:
            REVIEWS.spend(player and player.pk)
        except TooFast:
            if older:
                return older
            raise
        if is_light:
            with suppress(TooFast), cpu_budget(player and player.pk):
                return _compute(board)
            return older or _computing()
        review, _created = Review.objects.update_or_create(board=board, defaults={"queued_at": now})
        if not enqueue("games.tasks.review_board", str(board.pk)):
            return older or _delayed()
    return older or (_delayed() if now - review.asked_at > ASK_AGAIN_AFTER else _computing())


def _queued_for(player: Player | None, now: datetime) -> int:
    """A review can take seconds, so one player must not fill the worker's queue."""
    asked = Review.objects.filter(board__player=player, queued_at__gt=now - ASK_AGAIN_AFTER)
    return asked.exclude(engine=ENGINE).count() if player else 0


def ensure_review(board: Board) -> Review:
    """Computes the review now if it is missing or outdated. That is slow, so only jobs call it."""
    return Review.objects.filter(board=board, engine=ENGINE).first() or _compute(board)


def review_fields(
    variant: Variant, rows: Sequence[Row], secret: str, given_rows: int = 0
) -> dict[str, Any]:
    found = review_on(variant, rows)
    made_by = {"engine": ENGINE, "engine_guesses": play_out(variant, secret)}
    return found.model_dump() | totals_of(found.rows[given_rows:])._asdict() | made_by


def _compute(board: Board) -> Review:
    fields = review_fields(board.variant, board.clues, board.secret, board.given_rows)
    review = Review(board=board, **fields)
    with transaction.atomic():
        # The board may have been deleted during the search.
        if Board.objects.locked().filter(pk=board.pk).exists():
            review.save()
    return review


def unreviewed() -> BoardQuerySet:
    """The finished boards whose review is missing or old."""
    finished = Board.objects.exclude(status=Status.PLAYING)
    return finished.exclude(difficulty__in=search_limits.OUT_OF_REACH).exclude(
        review__engine=ENGINE
    )


def compute_if_missing(board_id: str) -> None:
    if board := unreviewed().filter(pk=board_id).first():
        _compute(board)


def catch_up(within: timedelta = CATCH_UP_WITHIN) -> None:
    """Review recent rounds that nobody has asked about, so that progress has no gaps."""
    recent = unreviewed().filter(
        Exists(Guess.objects.filter(board=OuterRef("pk"))),
        result__finished_at__gt=timezone.now() - within,
    )
    for board in recent.order_by("-result__finished_at")[:CATCH_UP_BATCH]:
        ensure_review(board)
