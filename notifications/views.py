from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts import players
from notifications import subscribers
from notifications.api import notifications_of
from notifications.models import Subscriber


@require_safe
def switches(request: HttpRequest) -> HttpResponse:
    user = players.member(request)
    state = notifications_of(request, players.current_player(request))
    labels = subscribers.switches_for(user)
    context = {
        "state": state.model_dump(),
        "switches": [(name, label, state.switches[name]) for name, label in labels.items()],
        "address": subscribers.address_of(user),
        "hours": range(24),
    }
    return render(request, "notifications/switches.html", context)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """As RFC 8058 asks, the POST needs no cookie and does not redirect.

    A GET changes nothing, since mail scanners open links. An unknown token gets no mail already.
    """
    mailed = Subscriber.objects.filter(unsubscribe_token=token, by_email=True)
    if request.method == "POST":
        mailed.update(by_email=False)
    return render(request, "notifications/unsubscribe.html", {"is_on": mailed.exists()})
