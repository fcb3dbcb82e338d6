"""Together, one of the five places: friends, open rooms, and the ways to play with others."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.players import current_player, member
from social.friends.lists import lists_of
from social.game_nights import nights
from social.inbox.inbox import inbox_of
from social.inbox.waiting import games_with, waiting_for
from social.rooms.models import Room

FRIENDS_SHOWN = 3
ROOMS_SHOWN = 5
NIGHTS_SHOWN = 3


@require_safe
def together(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {}
    player = current_player(request)
    context["waiting"] = waiting = waiting_for(player).items
    if player:
        # What is waiting is listed on Play, and beside the friend whom it is with.
        rooms = Room.objects.seating(player).exclude(pk__in=[item.id for item in waiting])
        context["rooms"] = rooms.order_by("-changed_at")[:ROOMS_SHOWN]
        context["nights"] = nights.past(player)[:NIGHTS_SHOWN]
        context["beaten"] = player.beaten_bots.count()
        context["unfinished"] = player.attempts.filter(board__finished_at=None).count()
    if user := member(request):
        lists = lists_of(user)
        liveliest = sorted(
            lists.friends,
            key=lambda each: (
                not any(game.your_turn for game in games_with(waiting, each.name)),
                not each.shared_board,
                not each.online,
                not each.daily,
            ),
        )
        context |= {
            "lists": lists,
            "friends": liveliest[:FRIENDS_SHOWN],
            "invitations": inbox_of(user).invitations,
        }
    return render(request, "hubs/together.html", context)
