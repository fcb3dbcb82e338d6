from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token

from accounts import players, preferences
from accounts.api_auth import viewer_key


def viewer(request: HttpRequest) -> dict[str, Any]:
    get_token(request)  # Any page may call the API, so every page sets the CSRF cookie.
    unmerged = players.device_guest(request) if players.member(request) else None
    return {
        "preferences": preferences.current(request),
        "viewer_key": viewer_key(request),
        "unmerged_guest": unmerged,
        "merge_declined": request.session.get(players.MERGE_DECLINED_KEY),
    }
