from django import template
from django.http import HttpRequest

from accounts.players import current_player
from social.races.races import live_race_of
from social.rooms.models import Room

register = template.Library()


@register.simple_tag
def live_race_elsewhere(request: object) -> Room | None:
    if not isinstance(request, HttpRequest):
        return None
    return live_race_of(current_player(request), beside=request.path)
