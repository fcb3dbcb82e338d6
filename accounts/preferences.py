"""A player's settings: in cookies for a guest, on the account for a member."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal, Self
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_supported_language_variant
from pydantic import BaseModel, ConfigDict, ValidationError

from accounts import players
from accounts.models import Player
from accounts.signals import language_chosen
from common import browsers

# Each setting has its own cookie, `settings.<name>`, so that two changes at once cannot undo each
# other. The first release kept them all in this one cookie, which is still read.
COOKIE = "settings"
# A page's script writes changes here until they are saved, so the very next page shows them.
UNSAVED_COOKIE = "unsaved-settings"


def language_choice(code: str) -> str:
    """The setting's value for a language. It is the language's code, but English is just "en"."""
    return "en" if code == "en-gb" else code


LANGUAGE_NAMES = {language_choice(code): name for code, name in settings.LANGUAGES}

if TYPE_CHECKING:
    LanguageChoice = str
else:
    LanguageChoice = Literal["auto", *LANGUAGE_NAMES]


class Preferences(BaseModel):
    model_config = ConfigDict(extra="forbid")

    symbols: bool = True
    theme: Literal["system", "light", "dark"] = "system"
    placing: Literal["fill", "pick"] = "fill"
    timer: bool = False
    sound: bool = False
    vibration: bool = False
    language: LanguageChoice = "auto"

    @classmethod
    def stored(cls, values: Mapping[str, object]) -> Self:
        """Ignores unknown names and values, which a later release may have written."""
        known: dict[str, object] = {}
        for name in cls.model_fields.keys() & values.keys():
            with suppress(ValidationError):
                known[name] = getattr(cls.model_validate({name: values[name]}), name)
        return cls.model_validate(known)


def on_device(request: HttpRequest) -> Preferences:
    values = dict(parse_qsl(request.COOKIES.get(COOKIE, "")))
    for name in Preferences.model_fields:
        if value := request.COOKIES.get(f"{COOKIE}.{name}"):
            values[name] = value
    return Preferences.stored(values)


def unsaved(request: HttpRequest) -> dict[str, Any]:
    values = dict(parse_qsl(request.COOKIES.get(UNSAVED_COOKIE, "")))
    return Preferences.stored(values).model_dump(exclude_unset=True)


def current(request: HttpRequest) -> Preferences:
    found = on_device(request)
    if players.member(request):
        player = players.current_player(request)
        saved = Preferences.stored(player.preferences if player else {})
        if saved.language == "auto":  # Signing in keeps the language chosen a moment before.
            saved.language = found.language
        found = saved
    return found.model_copy(update=unsaved(request))


def change(request: HttpRequest, response: HttpResponse, changes: Preferences) -> Preferences:
    """Store the fields that `changes` names and leave the rest."""
    changed = changes.model_dump(exclude_unset=True)
    if changes.language != "auto":
        language = get_supported_language_variant(changes.language)
        language_chosen.send(Preferences, request=request, language=language)
    if not players.member(request):
        _keep_on_device(response, changed)
        return on_device(request).model_copy(update=changed)
    if "language" in changed:  # Error pages read this cookie, since they do not look the member up.
        _keep_on_device(response, {"language": changes.language})
    with transaction.atomic():
        player = Player.objects.locked().get(pk=players.ensure_player(request).pk)
        player.preferences |= changed
        player.save(update_fields=["preferences"])
    return Preferences.stored(player.preferences)


def forget(request: HttpRequest, response: HttpResponse) -> None:
    """Clears the browser of its player's settings and stored games, for the next person."""
    names = {
        COOKIE,
        UNSAVED_COOKIE,
        "first_game",
        *(f"{COOKIE}.{name}" for name in Preferences.model_fields),
    }
    for name in names & request.COOKIES.keys():
        response.delete_cookie(name, samesite="Lax")
    # This tells the next page's script to empty the browser's storage.
    response.set_cookie("forgotten", "1", secure=settings.SESSION_COOKIE_SECURE, samesite="Lax")


def renew_cookies(request: HttpRequest, response: HttpResponse) -> None:
    _keep_on_device(response, on_device(request).model_dump(exclude_unset=True))


def _keep_on_device(response: HttpResponse, values: dict[str, object]) -> None:
    for name, value in values.items():
        browsers.keep(response, f"{COOKIE}.{name}", str(value))
