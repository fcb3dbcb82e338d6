from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games import rules
from games.boards.levels import chosen_difficulty
from games.bots.characters import BOTS


@require_safe
def quick_race(request: HttpRequest) -> HttpResponse:
    """Its script joins the queue, so a link preview does not."""
    context = {
        "level": chosen_difficulty(request) or rules.EASY,
        "difficulties": rules.DIFFICULTIES.values(),
        "bots": BOTS.values(),
    }
    return render(request, "social/pairing/waiting.html", context)
