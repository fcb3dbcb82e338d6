from functools import cache
from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.translation import get_language

from accounts import lifecycle, players, preferences
from accounts.api import viewer_key
from accounts.notices import notices_of
from common import browsers


def viewer(request: HttpRequest) -> dict[str, Any]:
    get_token(request)  # Any page may call the API, so every page sets the CSRF cookie.
    browsers.issue(request)
    guest = cache(lambda: players.device_guest(request))
    return {
        "preferences": preferences.current(request),
        "own_name": cache(lambda: players.name_of(request)),
        "notices": cache(lambda: list(notices_of(players.member(request) or guest()))),
        "languages": preferences.LANGUAGE_NAMES,
        "current_language": preferences.language_choice(str(get_language())),
        "viewer_key": viewer_key(request),
        "merge_offer": cache(lambda: _merge_offer(request)),
        "merge_declined": request.session.get(players.MERGE_DECLINED_KEY),
    }


def _merge_offer(request: HttpRequest) -> list[str]:
    user = players.member(request)
    guest = players.device_guest(request) if user and not user.is_pupil else None
    return lifecycle.merge_offer(guest, players.current_player(request)) if guest else []
