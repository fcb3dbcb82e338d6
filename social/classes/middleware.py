import re

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import access, players
from common.errors import NotAllowed
from common.responses import error_response
from social.classes.sign_in import DEVICE_COOKIE

# A pupil may open only these, so a new page is closed to them until it is listed. The rooms and
# classes among them let in nobody from outside the pupil's class.
OPEN_TO_PUPILS = re.compile(
    r"""/(
        | (games|learn|you|play|archive|practice|duel|help|first-game|retries|stats|puzzles|lessons
          |offline|race|bots|rooms|join|game-night|inbox|class|classes|set-work|settings
          |announcements|rules|privacy|leaderboards/after-daily
          |accounts/(notices|export|warning|appeal|logout))/.*
        | sw\.js | manifest\.webmanifest | favicon\.ico | robots\.txt
        | api/(boards|table|retries|stats|puzzles|rushes|lessons|settings|rooms|inbox|waiting
          |pupils|set-work|push|notifications|openapi\.json)(/.*)?
        | api/clubs/[-0-9a-f]{36}
    )""",
    re.VERBOSE,
)
LEAD_TO_THE_CLASS = {"together", "standings", "leaderboards"}
# With nobody signed in, a class's device shows only these, so a child cannot wander off as a guest.
OPEN_BETWEEN_PUPILS = re.compile(r"/(class|accounts|admin|api|offline|privacy|settings/language)/")
# A page's script sets this at a tap on "Next pupil", in case that request never arrives.
LEAVING_COOKIE = "next-pupil"


def _leads_to_the_names(request: HttpRequest) -> bool:
    is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    is_closed = is_page and not OPEN_BETWEEN_PUPILS.match(request.path)
    return is_closed or request.path in ("/", "/games/")


class PupilMiddleware(MiddlewareMixin):
    """Keeps a pupil inside their class, and opens a class's device on its list of names."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        user = players.member(request)
        if user and user.is_pupil and request.COOKIES.get(LEAVING_COOKIE):
            auth.logout(request)
            user = None
        if user is None:
            is_waiting = request.COOKIES.get(DEVICE_COOKIE) and _leads_to_the_names(request)
            return redirect("class_door") if is_waiting else None
        if not user.is_pupil or OPEN_TO_PUPILS.fullmatch(request.path):
            return None
        if request.resolver_match and request.resolver_match.url_name in LEAD_TO_THE_CLASS:
            return redirect(access.class_of(user))
        refusal = NotAllowed(_("That is not part of your class. Ask your teacher."), "class_only")
        return error_response(request, refusal)
