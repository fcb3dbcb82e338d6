"""A player's settings: in a cookie for a guest, on the account for a member."""

from typing import Literal
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from pydantic import BaseModel, ConfigDict, ValidationError

from accounts import players
from accounts.models import Player

COOKIE = "settings"


class Preferences(BaseModel):
    model_config = ConfigDict(extra="forbid")

    symbols: bool = True
    theme: Literal["system", "light", "dark"] = "system"
    placing: Literal["fill", "pick"] = "fill"
    timer: bool = False

    def updated(self, changes: "Preferences") -> "Preferences":
        return self.model_copy(update=changes.model_dump(exclude_unset=True))


def on_device(request: HttpRequest) -> Preferences:
    try:
        return Preferences.model_validate(dict(parse_qsl(request.COOKIES.get(COOKIE, ""))))
    except ValidationError:
        return Preferences()


def current(request: HttpRequest) -> Preferences:
    if not players.member(request):
        return on_device(request)
    player = players.current_player(request)
    return Preferences.model_validate(player.preferences if player else {})


def change(request: HttpRequest, response: HttpResponse, changes: Preferences) -> Preferences:
    """Store the fields that `changes` names and leave the rest."""
    if not players.member(request):
        return _keep_on_device(response, on_device(request).updated(changes))
    with transaction.atomic():
        player = Player.objects.locked().get(pk=players.ensure_player(request).pk)
        chosen = Preferences.model_validate(player.preferences).updated(changes)
        player.preferences = chosen.model_dump()
        player.save(update_fields=["preferences"])
    return chosen


def renew_cookie(request: HttpRequest, response: HttpResponse) -> None:
    if COOKIE in request.COOKIES and COOKIE not in response.cookies:
        _keep_on_device(response, on_device(request))


def _keep_on_device(response: HttpResponse, chosen: Preferences) -> Preferences:
    response.set_cookie(
        COOKIE,
        urlencode(chosen.model_dump()),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return chosen
