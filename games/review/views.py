from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.errors import Conflict, TooFast
from common.throttles import cpu_budget
from games import days
from games.boards import play
from games.boards.models import Board
from games.boards.schemas import BoardOut
from games.review import reviews, what_if
from games.review.models import Review
from games.review.story import Story

KEPT_STORIES = 32


class DrawnStory(NamedTuple):
    headline: str
    slip: str | None
    lead: str
    rows: str


@require_safe
def replay(request: HttpRequest, board_id: UUID, review_only: bool = False) -> HttpResponse:
    player = current_player(request)
    board = play.find_board(board_id, player)
    played_by = board.player.name if board.player and board.player != player else ""
    return review_page(request, board, played_by, reverse("review", args=[board.pk]), review_only)


def review_page(
    request: HttpRequest, board: Board, played_by: str, poll_url: str, review_only: bool = False
) -> HttpResponse:
    """`played_by` names the player if that is not the reader, who is then given no advice."""
    player = current_player(request)
    context: dict[str, Any] = {
        "board": board,
        "played_by": played_by,
        "poll_url": poll_url,
        "zone": days.ZONE,
    }
    if board.set_aside and not board.is_over:
        return render(request, "games/review/set_aside.html", context)
    reviews.check_finished(board)
    try:
        review = reviews.ask_for(board, player)
        if isinstance(review, reviews.Pending):
            context["pending"] = review
        else:
            with cpu_budget(player and player.pk):
                draw = _draw_for_onlooker if played_by else _draw
                context["story"] = draw(board, review, review.engine, translation.get_language())
            context["pending"] = None if review.is_current else reviews.renewing()
    except TooFast as refusal:
        context["pending"] = reviews.Pending(status="delayed", message=str(refusal.message))
    except Conflict as refusal:
        context["absent"] = refusal.message
    return render(
        request,
        "games/review/review.html" if review_only else "games/review/replay.html",
        context,
    )


@require_safe
def what_if_page(request: HttpRequest, board_id: UUID, turn: int) -> HttpResponse:
    board = reviews.finished_board(board_id, current_player(request))
    what_if.rows_before(board, turn)
    state = {"board": BoardOut.of(board).model_dump(mode="json"), "turn": turn}
    context = {"board": board, "played": board.rows[turn - 1], "state": state}
    return render(request, "games/review/what_if.html", context)


@lru_cache(KEPT_STORIES)
def _draw(board: Board, review: Review, engine: int, language: str) -> DrawnStory:
    """Renders the review once for all readers. `engine` and `language` are only cache keys."""
    story = Story(board, review)
    context = {"board": board, "story": story}
    return DrawnStory(
        story.headline,
        slip=story.slip.figures.slip if story.slip else None,
        lead=render_to_string("games/review/lead.html", context) if story.rows else "",
        rows=render_to_string("games/review/story.html", context),
    )


@lru_cache(KEPT_STORIES)
def _draw_for_onlooker(board: Board, review: Review, engine: int, language: str) -> DrawnStory:
    """Renders the figures and faults, without the advice that speaks to the player."""
    context = {"board": board, "story": Story(board, review)}
    return DrawnStory("", None, "", render_to_string("games/review/onlooker.html", context))
