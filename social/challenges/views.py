from uuid import UUID

from django.contrib import messages
from django.db.models import Count, Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import access, members, notices
from accounts.players import current_player, ensure_player, member, require_member
from common import links
from games import days
from games.boards.levels import LEVELS, chosen_difficulty
from games.engine import rules
from social.challenges import challenges

LISTED = 50


@require_safe
def own_challenges(request: HttpRequest) -> HttpResponse:
    context = {"made": [], "unfinished": [], "zone": days.ZONE}
    if player := current_player(request):
        tried = Count("attempts", filter=Q(attempts__in=challenges.attempts_shown_to(player)))
        unfinished = player.attempts.filter(board__finished_at=None).order_by("-pk")
        context |= {
            "made": player.challenges.annotate(tried=tried).order_by("-created_at")[:LISTED],
            "unfinished": unfinished.select_related("challenge__maker__user")[:LISTED],
        }
    return render(request, "social/challenges/challenges.html", context)


@require_safe
def build(request: HttpRequest, username: str = "") -> HttpResponse:
    context = LEVELS | {"level": chosen_difficulty(request, custom=True) or rules.EASY}
    friend = members.find_member(username) if username and member(request) else None
    return render(request, "social/challenges/builder.html", context | {"friend": friend})


@require_POST
def send(request: HttpRequest, challenge_id: UUID) -> HttpResponse:
    require_member(request)
    friend = members.find_member(request.POST.get("username", ""))
    sent = challenges.send(challenge_id, ensure_player(request), friend)
    messages.success(request, _("Sent to %(name)s.") % {"name": friend})
    return redirect(sent)


@require_safe
def challenge(request: HttpRequest, typed: str) -> HttpResponse:
    """Looking uses no attempt, so a link preview costs nothing."""
    player = current_player(request)
    if (challenge_id := links.id_in(typed)) is None:
        raise challenges.unknown_challenge()
    found = challenges.find(challenge_id, player)
    if request.path != found.get_absolute_url():
        return redirect(found)  # A chat app may have glued a full stop to the link.
    notices.looked_at(player, request.path)
    if player and found.is_by(player):
        notices.notices_of(player).filter(link=request.path).delete()
        described = challenges.describe(found, player)
        friends = access.friends_of(player.user).order_by(Lower("username")) if player.user else []
        tried = {attempt.name for attempt in described.attempts}
        context = {
            **links.to_pass_on(request, request.path),
            "challenge": found,
            "attempts": described.attempts,
            "friends": sorted(
                (each.username for each in friends if each.username not in tried),
                key=lambda name: name not in described.sent_to,
            ),
            "sent_to": described.sent_to,
            "zone": days.ZONE,
        }
        return render(request, "social/challenges/scores.html", context)
    table = challenges.page_state(found, player)
    context = {
        "challenge": found,
        "table": table,
        "state": table.model_dump(mode="json"),
    }
    return render(request, "social/challenges/challenge.html", context)
