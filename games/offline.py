"""The web app's manifest, and the service worker that keeps some pages for use offline."""

import hashlib
import json
import re
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.preferences import Preferences
from games.boards.levels import LEVELS
from games.lessons.views import course
from ui.scripts import source_of

TEMPLATES = {
    "duel": "games/solo/duel.html",
    "practice": "games/solo/practice.html",
    "help": "games/solo/help.html",
    "lessons": "games/lessons/lessons.html",
    "notice": "site/offline.html",
}
FILE_IN_PAGE = re.compile(rf'(?:href|src)="({settings.STATIC_URL}[^"]+)"')


@cache
def copy_of(page: str, language: str) -> str:
    """Renders the page without a request, so that it can hold nothing about any player."""
    nobody = {"offline": True, "viewer_key": "offline", "preferences": Preferences()}
    with translation.override(language):
        content = course(finished=None) if page == "lessons" else LEVELS
        return render_to_string(TEMPLATES[page], content | nobody)


@cache
def worker_script(language: str) -> str:
    """Any change to a kept page or file changes this text, and browsers then install it anew."""
    copies = "".join(copy_of(page, language) for page in TEMPLATES)
    source = source_of("site/offline/service-worker.js")
    release = {
        "version": hashlib.sha256((copies + source).encode()).hexdigest()[:12],
        "language": language,
        "icon": static("site/images/icon-192.png"),
        "copies": {
            reverse(page): _address(page, language) for page in TEMPLATES if page != "notice"
        },
        "notice": _address("notice", language),
        # With DEBUG on, a changed file keeps its name, so none is cached.
        "files": [] if settings.DEBUG else sorted(set(FILE_IN_PAGE.findall(copies))),
    }
    return f"const RELEASE = {json.dumps(release)};\n{source}"


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(worker_script(_language(request)), content_type="text/javascript")


@require_safe
def offline_copy(request: HttpRequest, page: str) -> HttpResponse:
    if page not in TEMPLATES:
        raise Http404
    return HttpResponse(copy_of(page, _language(request)), headers={"X-Robots-Tag": "noindex"})


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"site/images/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "Code Breaker",
        "description": _("Crack the hidden colours from the clues."),
        "lang": _language(request),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#14161a",
        "theme_color": "#1f4e5f",
        "icons": [icon | {"type": "image/png"} for icon in icons],
        "shortcuts": [
            {"name": _("Practice"), "url": reverse("practice")},
            {"name": _("Duel"), "url": reverse("duel")},
        ],
    }
    headers = {"Cache-Control": "private, max-age=3600"}
    return JsonResponse(app, content_type="application/manifest+json", headers=headers)


def _address(page: str, language: str) -> str:
    return reverse("offline_copy", args=[page], query={"language": language})


def _language(request: HttpRequest) -> str:
    """The worker sends no cookies, so it names its language."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else str(translation.get_language())
