from django import template
from django.http import HttpRequest

from accounts.players import current_player
from social.races.service import live_race_of
from social.rooms.models import Room

register = template.Library()


@register.simple_tag
def live_race_elsewhere(request: object) -> Room | None:
    if not (isinstance(request, HttpRequest) and (player := current_player(request))):
        return None
    room = live_race_of(player)
    return room if room and room.get_absolute_url() != request.path else None
