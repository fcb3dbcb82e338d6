from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.preferences import service as preferences
from accounts.preferences.service import Preferences
from common.redirects import go_back


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    response = go_back(request, "you")
    preferences.change(
        request, response, Preferences.stored({"language": request.POST.get("language")})
    )
    return response
