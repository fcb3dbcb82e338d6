"""Other people's rounds, as a moderator sees them."""

from typing import Any

from django import template

from accounts.models import User
from games.boards.models import Board
from games.boards.policies import POLICIES

register = template.Library()

RECENT = 12


@register.simple_tag
def recent_boards(user: User) -> list[Board]:
    begun = Board.objects.filter(player__user=user, started_at__isnull=False)
    boards = begun.select_related("result").prefetch_related("guesses")
    return list(boards.order_by("-created_at")[:RECENT])


@register.inclusion_tag("admin/round.html")
def draw_round(board: Board) -> dict[str, Any]:
    clues_only = board.set_aside or POLICIES[board.mode].is_code_in_play(board)
    return {"board": board, "clues_only": clues_only}
