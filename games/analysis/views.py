from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.refusals import Conflict, TooFast
from games import days
from games.analysis import service as reviews
from games.analysis.story import Story
from games.boards import service as play


@require_safe
def replay(request: HttpRequest, board_id: UUID, review_only: bool = False) -> HttpResponse:
    player = current_player(request)
    board = play.find_board(board_id, player)
    context: dict[str, Any] = {"board": board, "zone": days.ZONE}
    if board.set_aside and not board.is_over:
        return render(request, "games/analysis/set_aside.html", context)
    reviews.check_finished(board)
    try:
        review = reviews.ask_for(board, player)
    except TooFast as refusal:
        context["pending"] = reviews.Pending(status="delayed", message=str(refusal.message))
    except Conflict as refusal:
        context["absent"] = refusal.message
    else:
        if isinstance(review, reviews.Pending):
            context["pending"] = review
        else:
            context["story"] = Story(board, review)
            context["pending"] = None if review.is_current else reviews.renewing()
    return render(
        request,
        "games/analysis/review.html" if review_only else "games/analysis/replay.html",
        context,
    )
