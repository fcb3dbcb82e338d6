from django import template
from django.http import HttpRequest

from accounts.players import current_player
from games.lessons.course import FOR_SLIP
from games.puzzles.sources import missed_chances

register = template.Library()


@register.filter
def has_missed_codes(request: HttpRequest) -> bool:
    return missed_chances(current_player(request)).exists()


@register.filter
def lesson_for(slip: str) -> str:
    return FOR_SLIP[slip]
