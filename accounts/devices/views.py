from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import players
from accounts.devices import service as devices


@require_safe
@login_required
def device_list(request: HttpRequest) -> HttpResponse:
    found = devices.signed_in(players.require_member(request))
    found.sort(key=lambda device: not device.is_current())
    return render(request, "accounts/devices/list.html", {"devices": found})


@require_POST
@login_required
def sign_out(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """One other device, or all of them."""
    own = devices.of(players.require_member(request))
    others = own.exclude(session_key=request.session.session_key)
    devices.sign_out(others if pk is None else others.filter(pk=pk))
    one, every = _("That device is signed out."), _("Your other devices are signed out.")
    messages.success(request, every if pk is None else one)
    return redirect("devices")
