"""Together, one of the five places: friends, open rooms, and the ways to play with others."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player, member
from social.friends.lists import lists_of
from social.game_nights import nights
from social.inbox.inbox import inbox_of
from social.rooms.models import Pace, Phase, Room

FRIENDS_SHOWN = 3
ROOMS_SHOWN = 5
NIGHTS_SHOWN = 3


@require_safe
def together(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {}
    if player := current_player(request):
        # An unfinished board over days is listed on Play.
        rooms = Room.objects.seating(player).exclude(pace=Pace.DAYS, status=Phase.PLAYING)
        context["rooms"] = rooms.order_by("-changed_at")[:ROOMS_SHOWN]
        context["nights"] = nights.past(player)[:NIGHTS_SHOWN]
        context["beaten"] = player.beaten_bots.count()
        context["unfinished"] = player.attempts.filter(board__finished_at=None).count()
    if user := member(request):
        lists = lists_of(user)
        liveliest = sorted(
            lists.friends, key=lambda each: (not each.shared_board, not each.online, not each.daily)
        )
        context |= {
            "lists": lists,
            "friends": liveliest[:FRIENDS_SHOWN],
            "invitations": inbox_of(user).invitations,
        }
    return render(request, "hubs/together.html", context)
