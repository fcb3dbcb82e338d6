"""The Together hub: the player's open rooms and past game nights, and the ways to play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player, member
from social.friends.lists import friends_today
from social.game_nights import nights
from social.rooms.kinds import KINDS
from social.rooms.models import Room

ROOMS_SHOWN = 5


NIGHTS_SHOWN = 3


@require_safe
def together(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"kinds": KINDS.values()}
    if player := current_player(request):
        context["rooms"] = Room.objects.seating(player).order_by("-changed_at")[:ROOMS_SHOWN]
        context["nights"] = nights.past(player)[:NIGHTS_SHOWN]
        context["beaten"] = player.beaten_bots.count()
        context["unfinished"] = player.attempts.filter(board__finished_at=None).count()
    if user := member(request):
        context["online"] = sum(friend.online for friend in friends_today(user))
    return render(request, "hubs/together.html", context)
