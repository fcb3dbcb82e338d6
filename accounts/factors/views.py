"""The page that lists a member's ways in. It needs none of the passkey libraries."""

from functools import wraps
from typing import Any

from allauth.mfa import app_settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts import players
from accounts.factors import rules
from accounts.provider import links
from accounts.signin.limits import View


@require_safe
@login_required
def security(request: HttpRequest) -> HttpResponse:
    user = players.require_member(request)
    factors = list(rules.factors_of(user))
    codes = next((factor for factor in factors if factor.type == rules.RECOVERY_CODES), None)
    passkeys = [factor for factor in factors if factor.type == rules.PASSKEY]
    context = {
        "passkeys": passkeys,
        "has_room": len(passkeys) < rules.MOST_PASSKEYS,
        "has_app": any(factor.type == rules.APP for factor in factors),
        "has_second_step": rules.has_second_step(user),
        "must_have_one": rules.must_have_one(user),
        "codes_left": codes
        and app_settings.RECOVERY_CODE_COUNT - codes.data["used_mask"].bit_count(),
        "is_linked": links.is_up_to_date(user),
    }
    return render(request, "accounts/factors/security.html", context)


def for_the_proven(view: View) -> View:
    """Or a password and an old session would be enough to read or replace the second step."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if route := rules.way_to_prove(request, players.require_member(request)):
            back = request.path if request.method == "GET" else reverse("mfa_index")
            return redirect_to_login(back, route)
        return view(request, **kwargs)

    return login_required(guarded)
