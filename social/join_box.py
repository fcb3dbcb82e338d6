"""Where a code or link leads, however it was typed or pasted."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import members, names
from accounts.models import Club, User
from accounts.players import ensure_player
from common import links
from common.errors import NotFound, Refusal
from common.rate_limits import address_of
from common.throttles import SharedThrottle
from social.challenges.models import Challenge
from social.rooms import rooms
from social.rooms.admission import NotYet
from social.rooms.models import CODE_LETTERS, Room

# Those of a class's device and of a pupil's card.
CLASS_CODE_LENGTHS = (9, 10)


def destination_of(typed: str) -> Room | Challenge | User | str:
    text = names.tidy(typed)
    if personal := links.personal_link_in(text):
        return members.find_member(personal)
    found: Room | Challenge | None
    if linked := links.id_in(text):
        found = (
            Room.objects.filter(pk=linked).first() or Challenge.objects.filter(pk=linked).first()
        )
    else:
        code = links.join_code_in(text)
        if Club.objects.filter(join_code=code, closed=False).exists():
            return reverse("join_club", args=[code])
        if len(code) in CLASS_CODE_LENGTHS and set(code) <= set(CODE_LETTERS):
            return f"{reverse('class_door')}#{code}"
        found = (
            Room.objects.filter(code=code).first()
            or Challenge.objects.filter(join_code=code).first()
        )
    if found:
        return found
    raise NotFound(_("Nothing has that code or link. Check it, or ask for it again."))


# This is counted by address, so that short codes cannot be found by trying them all.
CODE_TRIES = SharedThrottle("codes", burst=300, per_second=0.5)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, typed: str = "") -> HttpResponse:
    """The form takes a seat. A short link does not, because chat apps open links for previews."""
    page = "social/joining/join.html"
    is_sent = request.method == "POST"
    if not (is_sent or typed):
        return render(request, page)
    typed = request.POST.get("code", typed)
    try:
        CODE_TRIES.spend(address_of(request))
        found = destination_of(typed)
        if is_sent and isinstance(found, Room):
            with suppress(NotYet):  # The room's own page explains how to get in.
                rooms.join(found.pk, ensure_player(request))
    except Refusal as refusal:
        context = {"typed": typed, "problem": refusal.message}
        return render(request, page, context, status=refusal.status)
    return redirect(found)
