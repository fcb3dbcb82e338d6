"""A request's language: the member's choice, else this device's, else the browser's."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from accounts import players, preferences


class LanguageMiddleware:
    """It makes no query, so that the page about a database outage is translated too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with translation.override(of_browser(request)):
            response = self.get_response(request)
            response["Content-Language"] = str(translation.get_language())
        patch_vary_headers(response, ["Accept-Language"])
        return response


def of_browser(request: HttpRequest) -> str:
    if _is_admin(request):
        return settings.LANGUAGE_CODE
    if chosen := preferences.unsaved(request).get("language"):
        request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen
    return translation.get_language_from_request(request)


def follow_member(request: HttpRequest) -> None:
    if players.member(request) and not _is_admin(request):
        chosen = preferences.current(request).language
        if chosen != "auto":
            translation.activate(translation.get_supported_language_variant(chosen))


def rename_guest(request: HttpRequest) -> None:
    if not _is_admin(request):
        players.translate_guest_name(request)


def _is_admin(request: HttpRequest) -> bool:
    """The admin is always in English, and so is what it writes to the moderation log."""
    return request.path.startswith("/admin/")
