from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from common.refusals import TooFast
from games import days
from games.analysis import service as reviews
from games.boards import service as play


@require_safe
def replay(request: HttpRequest, board_id: UUID, review_only: bool = False) -> HttpResponse:
    player = current_player(request)
    board = play.find_board(board_id, player)
    if board.set_aside and not board.is_over:
        return render(request, "games/analysis/set_aside.html", {"board": board, "zone": days.ZONE})
    reviews.check_finished(board)
    try:
        review = reviews.review_of(board, player)
    except TooFast as refusal:
        review = reviews.Pending(status="delayed", message=str(refusal.message))
    context = {"board": board, "zone": days.ZONE}
    if isinstance(review, reviews.Pending):
        context["pending"] = review
    else:
        context |= {"review": review, "steps": list(zip(board.rows, review.rows, strict=True))}
    return render(
        request,
        "games/analysis/review.html" if review_only else "games/analysis/replay.html",
        context,
    )
