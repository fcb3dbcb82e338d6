from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts import members
from accounts.players import member


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    """With `?with=name`, one tap opens a board and invites that friend."""
    if (name := request.GET.get("with")) and member(request):
        context = {"friend": members.find_member(name)}
        return render(request, "social/shared_boards/start_with.html", context)
    return render(request, "social/shared_boards/start.html")
