from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts import notices
from accounts.models.notices import Category
from accounts.players import current_player, member, require_member
from common import links
from social.challenges import challenges
from social.matches import matches
from social.rooms import invitations
from social.rooms.kinds import INVITED


@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    own = notices.inbox_of(member(request) or current_player(request))
    lines = list(own.select_related("sender__user").order_by("-pk"))
    context = {
        "lines": [line for line in lines if line.is_on_badge],
        "earlier": [line for line in lines if not line.is_on_badge],
        "room_invitations": [kind.name for kind in INVITED.values()],
    }
    response = render(request, "social/inbox/inbox.html", context)
    if lines and request.method == "GET":
        notices.mark_seen(own.filter(pk__lte=lines[0].pk))
    return response


@require_POST
def decline(request: HttpRequest, notice_id: int) -> HttpResponse:
    """Says no to a room, a match or a challenge. It may have gone already, which is no error."""
    user = require_member(request)
    line = notices.inbox_of(user).filter(pk=notice_id, category=Category.INVITATION)
    if (notice := line.first()) and (about := links.id_in(notice.link)):
        if notice.kind == matches.SENT.name:
            matches.decline(about, user)
        elif notice.kind == challenges.SENT.name:
            notices.withdraw(line)
        else:
            invitations.decline(about, user)
    return redirect("inbox")
