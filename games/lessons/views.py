from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from ninja import Router
from pydantic import BaseModel

from accounts.players import current_player, ensure_player
from common.api import responses
from games.lessons import progress
from games.lessons.course import BY_SLUG, LESSONS


def course(finished: list[str] | None) -> dict[str, Any]:
    """One page holds every lesson, so that it works offline. There, `finished` is None."""
    state = {"lessons": list(map(asdict, LESSONS)), "finished": finished}
    return {"lessons": LESSONS, "state": state}


@require_safe
def lessons_page(request: HttpRequest) -> HttpResponse:
    finished = progress.finished_by(current_player(request))
    return render(request, "games/lessons/lessons.html", course(finished))


@require_safe
def first_game(request: HttpRequest) -> HttpResponse:
    response = render(request, "games/lessons/first_game.html")
    # The home page stops offering it until the browser is closed.
    response.set_cookie("first_game", "seen", httponly=True, samesite="Lax")
    return response


router = Router(tags=["puzzles"])


class LessonsOut(BaseModel):
    lessons: list[str]
    finished: list[str]


@router.get("/lessons", response=responses(LessonsOut))
def read_lessons(request: HttpRequest) -> LessonsOut:
    return LessonsOut(lessons=list(BY_SLUG), finished=progress.finished_by(current_player(request)))


@router.put("/lessons/{slug}", response=responses(LessonsOut))
def finish_lesson(request: HttpRequest, slug: str) -> LessonsOut:
    lesson = progress.lesson_named(slug)
    progress.finish(ensure_player(request), lesson)
    return read_lessons(request)
