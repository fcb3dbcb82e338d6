"""The pages on which players look after their own account and settings."""

from functools import wraps
from typing import Any

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import devices, lifecycle, notices, players, preferences, provider_links, usernames
from accounts.allauth_internals import recovery_codes_left
from accounts.mfa import factors
from accounts.mfa.factors import (
    APP,
    MOST_PASSKEYS,
    PASSKEY,
    RECOVERY_CODES,
    factors_of,
    has_second_step,
    must_have_one,
    way_to_prove,
)
from accounts.models.users import NAME_HELD_FOR
from accounts.preferences import Preferences
from accounts.rate_limits import View
from accounts.signin.forms import DeleteAccountForm, RenameForm
from common import browsers
from common.errors import Refusal
from common.responses import redirect_back


@require_POST
@login_required
def merge(request: HttpRequest) -> HttpResponse:
    if request.POST.get("answer") != "add":
        request.session[players.MERGE_DECLINED_KEY] = True
        messages.info(request, _("Kept apart. You can still add them from Settings."))
    elif guest := players.device_guest(request):
        lifecycle.merge(guest, players.ensure_player(request))
        messages.success(request, _("This device’s rounds are now in your account."))
    return redirect_back(request, "/")


@sensitive_post_parameters()
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = players.require_member(request)
    if obstacles := lifecycle.obstacles_to_deleting(user):
        context = {"obstacles": obstacles}
        return render(request, "accounts/delete.html", context, status=409 if request.POST else 200)
    form = DeleteAccountForm(user, request.POST if request.method == "POST" else None)
    can_prove = user.has_usable_password() or factors.fresh_proof(request, user)
    if not (can_prove and form.is_valid()):
        return render(request, "accounts/delete.html", {"form": form, "can_prove": can_prove})
    lifecycle.delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("/")


@require_http_methods(["GET", "HEAD", "POST"])
def forget_device(request: HttpRequest) -> HttpResponse:
    """Deletes this browser's guest and settings, so that the next person starts afresh."""
    if players.member(request):
        return redirect("settings")
    if request.method != "POST":
        return render(request, "accounts/forget_device.html")
    if guest := players.device_guest(request):
        lifecycle.delete_guest(guest)
    request.session.flush()
    browsers.replace(request)
    response = redirect("/")
    preferences.forget(request, response)
    messages.success(request, _("This device is ready for somebody new."))
    return response


@require_POST
def dismiss_notices(request: HttpRequest, up_to: int) -> HttpResponse:
    notices.dismiss_notices(players.member(request) or players.device_guest(request), up_to)
    return redirect_back(request, "/")


@require_safe
@login_required
def device_list(request: HttpRequest) -> HttpResponse:
    found = devices.signed_in(players.require_member(request))
    found.sort(key=lambda device: not device.is_current())
    return render(request, "accounts/devices/list.html", {"devices": found})


@require_POST
@login_required
def sign_out(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """Signs out one other device or, with no `pk`, all of them."""
    own = devices.of(players.require_member(request))
    others = own.exclude(session_key=request.session.session_key)
    devices.sign_out(others if pk is None else others.filter(pk=pk))
    one, every = _("That device is signed out."), _("Your other devices are signed out.")
    messages.success(request, every if pk is None else one)
    return redirect("devices")


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    response = redirect_back(request, "you")
    preferences.change(
        request, response, Preferences.stored({"language": request.POST.get("language")})
    )
    return response


@require_safe
@login_required
def security(request: HttpRequest) -> HttpResponse:
    user = players.require_member(request)
    factors = list(factors_of(user))
    codes = next((factor for factor in factors if factor.type == RECOVERY_CODES), None)
    passkeys = [factor for factor in factors if factor.type == PASSKEY]
    context = {
        "passkeys": passkeys,
        "has_room": len(passkeys) < MOST_PASSKEYS,
        "has_app": any(factor.type == APP for factor in factors),
        "has_second_step": has_second_step(user),
        "must_have_one": must_have_one(user),
        "codes_left": codes and recovery_codes_left(codes),
        "is_linked": provider_links.is_up_to_date(user),
    }
    return render(request, "accounts/factors/security.html", context)


def second_step_required(view: View) -> View:
    """Stops a password and an old session from being enough to change the second factors."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if route := way_to_prove(request, players.require_member(request)):
            back = request.path if request.method == "GET" else reverse("mfa_index")
            return redirect_to_login(back, route)
        return view(request, **kwargs)

    return login_required(guarded)


@login_required
def change_name(request: HttpRequest) -> HttpResponse:
    user = players.require_member(request)
    form = RenameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            renamed = usernames.rename(user, form.cleaned_data["username"])
            messages.success(request, _("Your name is now %(name)s.") % {"name": renamed})
            return redirect("you")
        except Refusal as refusal:
            form.add_error("username", refusal.message)
    moment = usernames.next_change(user)
    context = {
        "form": form,
        "wait": moment and usernames.when_in_words(moment),
        "every": usernames.CHANGE_EVERY.days,
        "held": NAME_HELD_FOR.days,
    }
    return render(request, "accounts/change_name.html", context)
