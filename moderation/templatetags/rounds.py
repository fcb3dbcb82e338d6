"""Other people's rounds, as a moderator sees them."""

from typing import Any

from django import template

from accounts.models import User
from games.boards.models import Board
from games.boards.policies import POLICIES
from moderation.admin.play_comparison import compare

register = template.Library()

RECENT = 12


@register.simple_tag
def recent_boards(user: User) -> list[Board]:
    begun = Board.objects.filter(player__user=user, started_at__isnull=False)
    boards = begun.select_related("result", "review").prefetch_related("guesses")
    return list(boards.order_by("-created_at")[:RECENT])


@register.inclusion_tag("admin/round.html")
def draw_round(board: Board) -> dict[str, Any]:
    review = getattr(board, "review", None)
    judged = review.round.rows if review and review.is_current else []
    rows, since = [], board.started_at
    for place, guess in enumerate(board.rows):
        seconds = (guess.created_at - since).total_seconds() if since else 0
        rows.append(
            {
                "guess": guess,
                "review": judged[place] if judged else None,
                # Played alone, a round's clock starts with its first row.
                "seconds": max(0, seconds) if place or seconds > 0 else None,
            }
        )
        since = guess.created_at
    clues_only = board.set_aside or POLICIES[board.mode].is_code_in_play(board)
    return {"board": board, "rows": rows, "clues_only": clues_only}


@register.inclusion_tag("admin/comparison.html")
def against_the_site(user: User) -> dict[str, Any]:
    return {"findings": compare(user)}
