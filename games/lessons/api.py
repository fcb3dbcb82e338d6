from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from accounts.players import current_player, ensure_player
from common.answers import answers
from games.lessons import service as lessons
from games.lessons.course import BY_SLUG

router = Router(tags=["puzzles"])


class LessonsOut(BaseModel):
    lessons: list[str]
    finished: list[str]


@router.get("/lessons", response=answers(LessonsOut))
def read_lessons(request: HttpRequest) -> LessonsOut:
    return LessonsOut(lessons=list(BY_SLUG), finished=lessons.finished_by(current_player(request)))


@router.put("/lessons/{slug}", response=answers(LessonsOut))
def finish_lesson(request: HttpRequest, slug: str) -> LessonsOut:
    lesson = lessons.lesson_named(slug)
    lessons.finish(ensure_player(request), lesson)
    return read_lessons(request)
