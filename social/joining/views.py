from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.players import ensure_player
from common.addresses import address_of
from common.refusals import Refusal
from common.throttles import SharedThrottle
from social.joining.service import destination_of
from social.rooms import service as rooms
from social.rooms.admission import NotYet
from social.rooms.models import Room

# By address, so that short codes cannot be found by trying them all.
CODE_TRIES = SharedThrottle("codes", burst=300, per_second=0.5)


@require_http_methods(["GET", "HEAD", "POST"])
def join(
    request: HttpRequest, typed: str = "", page: str = "social/joining/join.html"
) -> HttpResponse:
    """The box takes a seat. A short link only leads to the door, since previews open links too."""
    is_sent = request.method == "POST"
    if not (is_sent or typed):
        return render(request, page)
    typed = request.POST.get("code", typed)
    try:
        CODE_TRIES.spend(address_of(request))
        found = destination_of(typed)
        if is_sent and isinstance(found, Room):
            with suppress(NotYet):  # The room's own page shows the way in.
                rooms.join(found.pk, ensure_player(request))
    except Refusal as refusal:
        context = {"typed": typed, "problem": refusal.message}
        return render(request, page, context, status=refusal.status)
    return redirect(found)
