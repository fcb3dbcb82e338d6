"""The pupil's pages: the way in, the way out, set work, and taking over their account."""

from uuid import UUID

from django.contrib import auth, messages
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts import preferences
from accounts.models import Club
from accounts.players import current_player, member
from common import links
from common.errors import NotAllowed, NotFound, Refusal
from social.classes import pupils, sign_in, work
from social.classes.forms import OwnAccountForm
from social.classes.middleware import LEAVING_COOKIE
from social.classes.models import DEVICE_CODE_LENGTH, PICTURES, Card
from social.clubs.views import page_with_form


@page_with_form
@sensitive_post_parameters()
def door(request: HttpRequest) -> HttpResponse:
    """Takes a card's code or a teacher's code for a device. A class's device also shows names."""
    classes, context, status = sign_in.classes_on(request), {}, 200
    if request.method == "POST":
        try:
            return _take_code(request)
        except Refusal as refusal:
            context = {"problem": refusal.message, "typed": request.POST.get("code", "")}
            status = refusal.status
    asked = request.GET.get("class")
    shown = next(
        (club for club in classes if str(club.pk) == asked), classes[0] if classes else None
    )
    names = {"classes": classes, "shown": shown, "pupils": pupils.pupils_of(shown) if shown else []}
    response = render(request, "social/classes/door.html", context | names, status=status)
    sign_in.mark_device(request, response)
    return response


def _take_code(request: HttpRequest) -> HttpResponse:
    sign_in.spend_a_try(request)
    code = links.join_code_in(request.POST.get("code", "").rpartition("#")[2])
    if len(code) != DEVICE_CODE_LENGTH:
        sign_in.by_card(request, code)
        return _to_their_work(request)
    teacher = sign_in.teacher_behind(code)
    response = sign_out(request, reverse("class_door", query={"class": teacher.club_id}))
    sign_in.mark_device(request, response, teacher)
    return response


def _to_their_work(request: HttpRequest) -> HttpResponse:
    response = redirect("games")
    if sign_in.classes_on(request):
        preferences.forget(request, response)
    response.delete_cookie(LEAVING_COOKIE, samesite="Lax")
    return response


def _class_on_device(request: HttpRequest, club_id: UUID) -> Club:
    if club := next((each for each in sign_in.classes_on(request) if each.pk == club_id), None):
        return club
    raise NotFound(_("This is not that class’s device. Use your card."))


@page_with_form
@sensitive_post_parameters()
def pictures(request: HttpRequest, club_id: UUID, pupil_id: int) -> HttpResponse:
    club = _class_on_device(request, club_id)
    if request.method == "POST":
        try:
            sign_in.by_pictures(request, club, pupil_id, request.POST.get("pictures", ""))
        except NotAllowed:
            # A redirect, so that a double tap or a reload is not counted as another wrong try.
            return redirect(f"{request.path}?wrong")
        return _to_their_work(request)
    context = {
        "club": club,
        "pupil": pupils.find(club_id, pupil_id),
        "pictures": PICTURES,
        "was_wrong": "wrong" in request.GET,
    }
    return render(request, "social/classes/pictures.html", context)


@require_POST
def next_pupil(request: HttpRequest) -> HttpResponse:
    return sign_out(request, reverse("class_door"))


def sign_out(request: HttpRequest, to: str) -> HttpResponse:
    """Leaves nothing of whoever was signed in."""
    auth.logout(request)
    response = redirect(to)
    preferences.forget(request, response)
    response.delete_cookie(LEAVING_COOKIE, samesite="Lax")
    return response


@require_safe
def set_code(request: HttpRequest, assignment_id: UUID) -> HttpResponse:
    player = current_player(request)
    table = work.page_state(work.find_code(assignment_id, player), player)
    context = {"table": table, "state": table.model_dump(mode="json")}
    return render(request, "social/classes/code.html", context)


@page_with_form
@sensitive_post_parameters()
def own_account(request: HttpRequest) -> HttpResponse:
    pupil = member(request)
    if not (pupil and Card.objects.filter(user=pupil, handed_over=True).exists()):
        raise NotAllowed(_("Ask your teacher first."))
    form = OwnAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            user = pupils.become_member(pupil, chosen["username"], chosen["password"])
        except IntegrityError:
            form.add_error("username", _("That name is taken."))
        else:
            if sign_in.classes_on(request):
                # A member has no "Next pupil", so the next child would find this account open.
                response = sign_out(request, reverse("class_door"))
                done = _("The account is now your own. Sign in to it on your own device.")
                messages.success(request, done)
                return response
            request.user = user
            auth.update_session_auth_hash(request, user)
            messages.success(request, _("This account is now your own."))
            return redirect("you")
    return render(request, "social/classes/own_account.html", {"form": form})
