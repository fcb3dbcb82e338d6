"""What makes the site an app: its manifest, and the worker that keeps some pages for offline."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.preferences.service import Preferences
from games.boards.levels import LEVELS

TEMPLATES = {
    "duel": "games/solo/duel.html",
    "practice": "games/solo/practice.html",
    "help": "games/solo/help.html",
    "notice": "site/offline.html",
}
FILE_IN_PAGE = re.compile(rf'(?:href|src)="({settings.STATIC_URL}[^"]+)"')


@cache
def copy_of(page: str) -> str:
    """Drawn with no request, so it can hold nothing of any player."""
    nobody = {"offline": True, "viewer_key": "offline", "preferences": Preferences()}
    return render_to_string(TEMPLATES[page], LEVELS | nobody)


@cache
def worker_script() -> str:
    """Any change to a kept page or file changes this text, and browsers then install it anew."""
    copies = "".join(map(copy_of, TEMPLATES))
    source = Path(str(finders.find("site/offline/service-worker.js"))).read_text(encoding="utf-8")
    release = {
        "version": hashlib.sha256((copies + source).encode()).hexdigest()[:12],
        "copies": {reverse(page): _address(page) for page in TEMPLATES if page != "notice"},
        "notice": _address("notice"),
        # While developing, a file keeps its name when it changes.
        "files": [] if settings.DEBUG else sorted(set(FILE_IN_PAGE.findall(copies))),
    }
    return f"const RELEASE = {json.dumps(release)};\n{source}"


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(worker_script(), content_type="text/javascript")


@require_safe
def offline_copy(request: HttpRequest, page: str) -> HttpResponse:
    if page not in TEMPLATES:
        raise Http404
    return HttpResponse(copy_of(page), headers={"X-Robots-Tag": "noindex"})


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
        "description": "Crack the hidden colours from the clues.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#14161a",
        "theme_color": "#1f4e5f",
        "icons": [icon | {"type": "image/png"} for icon in icons],
        "shortcuts": [
            {"name": page.title(), "url": reverse(page)} for page in ("practice", "duel")
        ],
    }
    headers = {"Cache-Control": "max-age=3600"}
    return JsonResponse(app, content_type="application/manifest+json", headers=headers)


def _address(page: str) -> str:
    return reverse("offline_copy", args=[page])
