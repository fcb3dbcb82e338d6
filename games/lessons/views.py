from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.lessons import service as lessons
from games.lessons.course import LESSONS


def course(finished: list[str] | None) -> dict[str, Any]:
    """One page holds every lesson, so that one copy serves offline. That knows of none finished."""
    state = {"lessons": list(map(asdict, LESSONS)), "finished": finished}
    return {"lessons": LESSONS, "state": state}


@require_safe
def lessons_page(request: HttpRequest) -> HttpResponse:
    finished = lessons.finished_by(current_player(request))
    return render(request, "games/lessons/lessons.html", course(finished))
