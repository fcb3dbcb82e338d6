from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import lock_player
from common.errors import NotFound
from games.lessons.course import BY_SLUG, LESSONS, Lesson


def finished_by(player: Player | None) -> list[str]:
    slugs = set(player.lessons.values_list("slug", flat=True)) if player else set()
    return [lesson.slug for lesson in LESSONS if lesson.slug in slugs]


def lesson_named(slug: str) -> Lesson:
    if slug not in BY_SLUG:
        raise NotFound(_("There is no such lesson."))
    return BY_SLUG[slug]


@transaction.atomic
def finish(player: Player, lesson: Lesson) -> None:
    """A lesson is played in the browser, so the server trusts that it was finished."""
    lock_player(player)
    player.lessons.get_or_create(slug=lesson.slug)
