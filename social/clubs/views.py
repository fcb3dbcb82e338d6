from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import access, guest_names
from accounts.models import Club, Membership
from accounts.models.clubs import Role
from accounts.players import ensure_player, member, require_member
from common import links
from common.errors import Malformed, Refusal
from common.rate_limits import address_of
from games.engine import rules
from social.clubs import clubs, pages, play
from social.join_box import CODE_TRIES

page_with_form = require_http_methods(["GET", "HEAD", "POST"])
# The join code of the club that a guest set out to join, before they had to sign up.
JOINING_KEY = "joining"
ROUNDS_SHOWN = 6


def usable(request: HttpRequest, club_id: UUID) -> Membership:
    own = access.membership_in(club_id, member(request))
    access.check_may_use(own)
    return own


def refusal_page(request: HttpRequest, own: Membership) -> HttpResponse | None:
    """For a barred member or a closed club. It still offers to leave."""
    try:
        access.check_may_use(own)
    except Refusal as refusal:
        context = {"club": own.club, "own": own, "refusal": refusal}
        return render(request, "social/clubs/shut.html", context, status=refusal.status)
    return None


@page_with_form
def own_clubs(request: HttpRequest) -> HttpResponse:
    user = member(request)
    context: dict[str, Any] = {"clubs": pages.clubs_of(user) if user else []}
    if request.method != "POST":
        return render(request, "social/clubs/clubs.html", context)
    kind, typed = request.POST.get("kind"), request.POST.get("name", "")
    kind = Club.Kind.CLASS if kind == Club.Kind.CLASS else Club.Kind.CLUB
    try:
        return redirect(clubs.create(require_member(request), kind, typed))
    except Refusal as refusal:
        context["problem"] = {"kind": kind, "typed": typed, "message": refusal.message}
        return render(request, "social/clubs/clubs.html", context, status=refusal.status)


@require_safe
def club(request: HttpRequest, club_id: UUID, all_rounds: bool = False) -> HttpResponse:
    own = access.membership_in(club_id, member(request))
    if own.club.is_class:
        return redirect(own.club)
    if refused := refusal_page(request, own):
        return refused
    page = pages.page_for(own, all_nights="nights" in request.GET)
    rounds = pages.todays_rounds(own, page["table"])
    page |= {
        "rounds": rounds if all_rounds else rounds[:ROUNDS_SHOWN],
        "has_more_rounds": not all_rounds and len(rounds) > ROUNDS_SHOWN,
        "has_played": bool(rounds),
        **links.to_pass_on(request, reverse("join_code", args=[own.club.join_code])),
    }
    return render(request, "social/clubs/club.html", page)


@page_with_form
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Looking joins nothing, unless this browser asked to join before it signed up or in."""
    CODE_TRIES.spend(address_of(request))
    found, user = clubs.with_code(links.join_code_in(code)), member(request)
    if user is None and request.method == "POST":
        request.session[JOINING_KEY] = found.join_code
        way_in = "account_login" if "has_account" in request.POST else "account_signup"
        return redirect(reverse(way_in, query={"next": request.path}))
    has_asked = user and request.session.pop(JOINING_KEY, None) == found.join_code
    if user and (has_asked or request.method == "POST" or access.is_in(found.pk, user)):
        return redirect(clubs.join(user, found.join_code or ""))
    return render(request, "social/clubs/join.html", {"club": found})


@page_with_form
def members(request: HttpRequest, club_id: UUID) -> HttpResponse:
    """The members and, for those who lead the club, its settings."""
    own = usable(request, club_id)
    if request.method == "POST":
        try:
            _manage(request, own)
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect("club_members", club_id)
    adults = own.club.memberships.exclude(role=Role.PUPIL).select_related("user__player")
    in_reach = {own.user_id, *access.within_reach(own).values_list("pk", flat=True)}
    context = {
        "own": own,
        "club": own.club,
        # Those who lead it must be able to remove somebody whom they have blocked.
        "memberships": [each for each in adults if own.leads or each.user_id in in_reach],
        "in_reach": in_reach,
        "animals": guest_names.EMOJI,
        "friends": access.friends_of(own.user).exclude(memberships__club=club_id),
    }
    return render(request, "social/clubs/members.html", context)


def _manage(request: HttpRequest, own: Membership) -> None:
    form, club_id, user = request.POST, own.club_id, own.user
    action, other = form.get("action"), form.get("membership", "")
    other_id = int(other) if other.isdecimal() and len(other) < 19 else 0
    if action == "change":
        clubs.change(club_id, user, form.get("name", ""), form.get("animal", ""))
        messages.success(request, _("Saved."))
    elif action == "renew":
        clubs.renew_code(club_id, user)
        messages.success(request, _("The club has a new link. The old one no longer works."))
    elif action == "remove":
        clubs.remove(club_id, user, other_id)
    else:
        clubs.set_role(club_id, user, other_id, action or "")


@require_POST
def leave(request: HttpRequest, club_id: UUID) -> HttpResponse:
    clubs.leave(club_id, member(request))
    return redirect("together")


@page_with_form
def delete(request: HttpRequest, club_id: UUID) -> HttpResponse:
    own = access.membership_in(club_id, member(request))
    clubs.check_leads(own, as_owner=True)
    pupils = own.club.memberships.filter(role=Role.PUPIL).count()
    # If pupils were added since the page was drawn, it asks again with the new number.
    if request.method != "POST" or request.POST.get("pupils") != str(pupils):
        return render(request, "social/clubs/delete.html", {"club": own.club, "pupils": pupils})
    clubs.delete(club_id, own.user)
    messages.success(request, _("It has been deleted."))
    return redirect("together")


@require_POST
def open_room(request: HttpRequest, club_id: UUID) -> HttpResponse:
    usable(request, club_id)
    if not (level := rules.LEVELS.get(request.POST.get("difficulty", "easy"))):
        raise Malformed(_("Choose a kind of room, and Easy, Medium or Hard."))
    kind = request.POST.get("kind", "")
    return redirect(play.open_room(club_id, ensure_player(request), kind, level))


@require_POST
def send_challenge(request: HttpRequest, club_id: UUID, challenge_id: UUID) -> HttpResponse:
    own = usable(request, club_id)
    sent = play.send_challenge(club_id, ensure_player(request), challenge_id)
    messages.success(request, _("Sent to %(name)s.") % {"name": own.club.name})
    return redirect(sent)
