from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import friends
from accounts.players import current_player, ensure_player
from common.addresses import address_of
from common.refusals import Conflict, Malformed, NotFound, Refusal
from common.throttles import Throttle
from games import rules
from games.rounds import was_on_unlimited
from social import admission, invitations, links, rooms, snapshots
from social.models import Kind, Phase, Room
from social.socket_messages import REACTIONS

# By address, so that short codes cannot be found by trying them all.
CODE_TRIES = Throttle(burst=300, per_second=0.5)

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def together(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    seated_in = Room.objects.seating(player).order_by("-changed_at")[:5] if player else []
    return render(request, "social/rooms/together.html", {"rooms": seated_in})


@page_with_form
def race(request: HttpRequest) -> HttpResponse:
    """Starts a race, or joins one by its code."""
    if request.method != "POST":
        return render(request, "social/races/race.html")
    typed = request.POST.get("code", "")
    try:
        CODE_TRIES.spend(address_of(request))
        found = admission.find_room(typed)
        rooms.join(found.pk, ensure_player(request))
    except Refusal as refusal:
        context = {"typed": typed, "problem": refusal.message}
        return render(request, "social/races/race.html", context, status=refusal.status)
    return redirect(found)


@require_POST
def new_room(request: HttpRequest) -> HttpResponse:
    kind = request.POST.get("kind")
    level = rules.DIFFICULTIES.get(request.POST.get("difficulty", "easy"))
    if level is None or kind not in Kind.values:
        raise Malformed("Choose a race or a shared board, and Easy, Medium or Hard.")
    rooms.FROM_ONE_ADDRESS.spend(address_of(request))
    player = ensure_player(request)
    if rival := request.POST.get("username"):
        return redirect(
            invitations.invite_to_new_race(player, friends.find_member(rival), level).room
        )
    if kind == Kind.RACE:
        return redirect(rooms.create_race_once(player, level))
    live = rooms.board_in_the_way(player, level)
    if live and request.POST.get("closes") != str(live.pk):
        context = {"room": live, "level": level}
        return render(
            request, "social/shared_boards/replace_board.html", context, status=Conflict.status
        )
    return redirect(rooms.create(player, Kind.COOP, level).room)


@page_with_form
def room(request: HttpRequest, room_id: UUID) -> HttpResponse:
    """Looking takes no seat, so a link preview cannot fill a room."""
    address = reverse("room", args=[room_id])
    if request.method != "POST" and request.path != address:
        return redirect(address)
    found = None
    try:
        found = admission.find_room(str(room_id))
        if request.method == "POST":
            rooms.join(room_id, ensure_player(request))
            return redirect(found)
        return _inside(request, found) or _doorstep(request, found)
    except Refusal as refusal:
        return _turn_away(request, found, refusal)


def _turn_away(request: HttpRequest, room: Room | None, refusal: Refusal) -> HttpResponse:
    context: dict[str, object] = {"refusal": refusal, "room": room}
    if room and room.status == Phase.CLOSED:
        context["board"] = rooms.last_board(room, current_player(request))
    return render(request, "social/rooms/turned_away.html", context, status=refusal.status)


def _inside(request: HttpRequest, room: Room) -> HttpResponse | None:
    if room.status == Phase.CLOSED:
        return None
    player = current_player(request)
    try:
        seen = snapshots.look(room.pk, player)
    except NotFound:
        return None
    context = {
        "room": room,
        "is_host": any(seated.you and seated.host for seated in seen.players),
        "own_round": reverse("unlimited" if player and was_on_unlimited(player) else "daily"),
        **links.to_pass_on(request, room.get_absolute_url()),
        "reactions": REACTIONS,
        "state": seen.model_dump(mode="json"),
    }
    return render(
        request,
        f"social/{'races' if room.kind == Kind.RACE else 'shared_boards'}/room.html",
        context,
    )


def _doorstep(request: HttpRequest, room: Room) -> HttpResponse:
    admission.check_admission(room, current_player(request))
    host = room.seats.get(host=True).player
    return render(request, "social/rooms/doorstep.html", {"room": room, "host": host})
