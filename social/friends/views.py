"""The friends page, the same lists as a menu for other pages, and profiles."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import access, members, players
from accounts.models import Block, Friendship, User
from common import links
from common.errors import Malformed, Refusal
from common.responses import redirect_back
from common.text import Text
from games.engine import rules
from games.stats.summary import results_of
from games.stats.views import records_context
from social.friends import friendships
from social.friends.comparison import compare
from social.friends.lists import lists_of
from social.inbox.inbox import inbox_of
from social.rooms import invitations
from social.rooms.models import Phase, Room
from social.shared_boards import moves

LATEST_ROUNDS = 5
NOW_FRIENDS = _("You and %(name)s are now friends.")
ACTIONS: dict[str, tuple[Callable[[User, User], object], Text]] = {
    "request": (friendships.request_friend, _("Request sent to %(name)s.")),
    "accept": (friendships.accept, NOW_FRIENDS),
    "decline": (friendships.drop_request, _("Declined. %(name)s is not told.")),
    "cancel": (friendships.drop_request, _("Your request to %(name)s is cancelled.")),
    "remove": (friendships.remove, _("%(name)s is no longer your friend.")),
    "block": (friendships.block, _("%(name)s is blocked, and is not told.")),
    "unblock": (friendships.unblock, _("%(name)s is no longer blocked.")),
}


@require_http_methods(["GET", "HEAD", "POST"])
def friends_page(request: HttpRequest, as_menu: bool = False) -> HttpResponse:
    context: dict[str, Any] = {}
    status = 200
    if request.method == "POST":
        try:
            context["done"] = _act(request)
        except Refusal as refusal:
            context = {"problem": refusal.message, "typed": request.POST.get("username", "")}
            status = refusal.status
        else:
            if not as_menu:
                messages.success(request, context["done"])
                return redirect_back(request, "friends")
    if user := players.member(request):
        context["lists"] = lists_of(user)
        context["invitations"] = inbox_of(user).invitations
        context["own_board"] = moves.hosted_by([user]).first()
    template = "social/friends/friend_lists.html" if as_menu else "social/friends/friends.html"
    return render(request, template, context, status=status)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    """Anyone sees figures. Only a friend who has finished today's code sees any rows."""
    person = members.find_member(username)
    theirs = getattr(person, "player", None)
    latest = results_of(theirs).order_by("-finished_at", "-pk")
    latest = latest.select_related("board").prefetch_related("board__guesses")
    context = records_context(request, theirs) | {
        "person": person,
        "animal": theirs and theirs.animal,
        "latest": [result.board for result in latest[:LATEST_ROUNDS]],
        "is_anothers": person != request.user,
    }
    if user := players.member(request):
        context["friendship"] = Friendship.objects.between(user, person).first()
        context["blocked"] = Block.objects.filter(blocker=user, blocked=person).exists()
        if theirs and (player := players.current_player(request)):
            ours = Room.objects.seating(player)
            shared = Room.objects.seating(theirs).filter(pk__in=ours)
            if shared.exists():
                quick = shared.filter(status=Phase.PLAYING, matchup__is_paired=True)
                context |= {"share_a_room": True, "in_quick_race": quick.exists()}
            if access.are_friends(user, person):
                level = rules.DIFFICULTIES.get(context["level"].name, rules.EASY)
                context["comparison"] = compare(player, theirs, level)
    return render(request, "social/friends/profile.html", context)


def _act(request: HttpRequest) -> str:
    user = players.require_member(request)
    if room := request.POST.get("declined_room"):
        # The answer is the same for any room, so that it does not reveal which exist.
        if room_id := links.id_in(room):
            invitations.decline(room_id, user)
        return str(_("Invitation declined."))
    if (action := request.POST.get("action", "request")) not in ACTIONS:
        raise Malformed(_("That is not something you can do to a player."))
    service, report = ACTIONS[action]
    other = members.find_member(request.POST.get("username", ""))
    outcome = service(user, other)
    return (NOW_FRIENDS if getattr(outcome, "accepted_at", None) else report) % {"name": other}
