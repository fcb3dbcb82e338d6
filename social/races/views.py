from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.players import ensure_player
from common.addresses import address_of
from common.refusals import Refusal
from common.throttles import Throttle
from social.rooms import admission
from social.rooms import service as rooms
from social.rooms.views import page_with_form

# By address, so that short codes cannot be found by trying them all.
CODE_TRIES = Throttle(burst=300, per_second=0.5)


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
