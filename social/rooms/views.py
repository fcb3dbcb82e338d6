from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from pydantic import ValidationError

from accounts import members, notices
from accounts.models import Friendship
from accounts.players import current_player, ensure_player, member
from common import links
from common.errors import Conflict, Malformed, NotFound, Refusal
from common.rate_limits import address_of
from games.engine import rules
from games.solo.unlimited import was_on_unlimited
from social.rooms import admission, invitations, rooms, snapshots
from social.rooms.kinds import KINDS, kind_of
from social.rooms.models import Phase, Room
from social.rooms.socket_messages import PHRASES, REACTIONS

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@require_POST
def new_room(request: HttpRequest) -> HttpResponse:
    kind = KINDS.get(request.POST.get("kind", ""))
    level = rules.LEVELS.get(request.POST.get("difficulty", "easy"))
    if level is None or kind is None:
        raise Malformed(_("Choose a kind of room, and Easy, Medium or Hard."))
    try:
        # A button can send only one field, so it may put others in its address.
        options = kind.options.model_validate(request.GET.dict() | request.POST.dict())
    except ValidationError:
        raise Malformed(
            _("One of those choices is not on offer. Go back and choose again.")
        ) from None
    rooms.FROM_ONE_ADDRESS.spend(address_of(request))
    player = ensure_player(request)
    live = None if options.is_over_days else rooms.in_use_by(player, kind)
    name = request.POST.get("username")
    if live and live.level != level and request.POST.get("closes") != str(live.pk):
        context = {"room": live, "level": level, "options": options, "friend": name}
        return render(request, f"{kind.templates}/replace.html", context, status=Conflict.status)
    if name:
        friend = members.find_member(name)
        return redirect(invitations.invite_to_new_room(player, friend, kind, level, options).room)
    if live and live.level == level:
        messages.info(request, _("You have this one open already. Its rules are unchanged."))
        return redirect(live)
    return redirect(rooms.create_once(player, kind, level, options))


@page_with_form
def room(request: HttpRequest, room_id: UUID) -> HttpResponse:
    """Looking takes no seat, so a link preview cannot fill a room."""
    address = reverse("room", args=[room_id])
    if request.method != "POST" and request.path != address:
        return redirect(address)
    if not (found := Room.objects.filter(pk=room_id).first()):
        return _refusal_page(request, None, admission.unknown_room())
    try:
        if request.method == "POST":
            rooms.join(room_id, ensure_player(request))
            return redirect(found)
        notices.looked_at(current_player(request), address)
        return inside(request, found) or _join_page(request, found)
    except Refusal as refusal:
        return _refusal_page(request, found, refusal)


def _refusal_page(request: HttpRequest, room: Room | None, refusal: Refusal) -> HttpResponse:
    context: dict[str, object] = {"refusal": refusal, "room": room}
    if room and room.status == Phase.CLOSED:
        player = current_player(request)
        context["board"] = rooms.last_board(room, player)
        context["afterwards"] = player and kind_of(room).results_url(room, player)
    elif room and kind_of(room).host_can_readmit:
        context["host_can_readmit"] = refusal.slug in ("removed", "room_locked")
    if room and isinstance(refusal, admission.NotYet):
        host, user = room.seats.get(host=True).player.user, member(request)
        between = Friendship.objects.between(user, host) if user and host else None
        context |= {"kind": kind_of(room), "host": host, "friendship": between and between.first()}
        return render(
            request, f"{kind_of(room).templates}/friends_only.html", context, status=refusal.status
        )
    return render(request, "social/rooms/refused.html", context, status=refusal.status)


def inside(request: HttpRequest, room: Room, template: str = "") -> HttpResponse | None:
    """Returns the room's page, or None if the visitor has no seat in it."""
    if room.status == Phase.CLOSED:
        return None
    player = current_player(request)
    # This is read first, because the visit counts as looking.
    seat = room.seats.filter(player=player).first() if room.is_over_days else None
    try:
        seen = snapshots.visit(room.pk, player)
    except NotFound:
        return None
    context = {
        "room": room,
        "is_host": any(seated.you and seated.host for seated in seen.players),
        "own_round": reverse("unlimited" if player and was_on_unlimited(player) else "daily"),
        **links.to_pass_on(
            request, room.get_absolute_url(), reverse("join_code", args=[room.code])
        ),
        "reactions": REACTIONS if "reaction" in kind_of(room).socket_messages else [],
        "phrases": PHRASES,
        "last_looked": seat.last_here if seat and not seat.awaited else None,
        "state": seen.model_dump(mode="json"),
    }
    return render(request, template or kind_of(room).page_for(seen), context)


def _join_page(request: HttpRequest, room: Room) -> HttpResponse:
    admission.check_admission(room, current_player(request))
    host = room.seats.get(host=True).player
    return render(
        request, "social/rooms/join.html", {"room": room, "kind": kind_of(room), "host": host}
    )
