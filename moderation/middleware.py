from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from accounts import players
from accounts.models import FOR_GOOD, User
from common import errors
from common.responses import error_response

OPEN_TO_THE_SUSPENDED = {
    "account_logout",
    "appeal",
    "delete_account",
    "delete_club",
    "export",
    "help",
    "next_pupil",
    "privacy",
    "rules",
    "unsubscribe",
}
OPEN_TO_THE_WARNED = OPEN_TO_THE_SUSPENDED | {"warning"}


class SuspensionMiddleware(MiddlewareMixin):
    """Tells a suspended member why, wherever they go. They can still take their data and leave."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        user = players.member(request)
        route = request.resolver_match.url_name if request.resolver_match else None
        if not (user and user.is_suspended) or route in OPEN_TO_THE_SUSPENDED:
            return None
        return error_response(request, errors.Suspended(suspension_in_words(user)))


class WarningMiddleware(MiddlewareMixin):
    """Opens no page before a warning is acknowledged. An open one works on, so no round is lost."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        opens_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if not (opens_a_page and (user := players.member(request)) and user.warning):
            return None
        if request.resolver_match and request.resolver_match.url_name in OPEN_TO_THE_WARNED:
            return None
        return redirect(reverse("warning", query={"next": request.get_full_path()}))


def suspension_in_words(user: User) -> str:
    until, values = user.suspended_until, {"reason": user.suspension_reason}
    if until and until < FOR_GOOD:
        values["until"] = date_format(until, "j F Y, H:i")
        return _("You are suspended until %(until)s UTC. Reason: %(reason)s") % values
    return _("You are suspended for good. Reason: %(reason)s") % values
