from django.http import HttpRequest, HttpResponse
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
    "unsubscribe",
}


class SuspensionMiddleware(MiddlewareMixin):
    """Tells a suspended member why, wherever they go. They can still take their data and leave."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        user = players.member(request)
        route = request.resolver_match.url_name if request.resolver_match else None
        if not (user and user.is_suspended) or route in OPEN_TO_THE_SUSPENDED:
            return None
        return error_response(request, errors.Suspended(suspension_in_words(user)))


def suspension_in_words(user: User) -> str:
    until, values = user.suspended_until, {"reason": user.suspension_reason}
    if until and until < FOR_GOOD:
        values["until"] = date_format(until, "j F Y, H:i")
        return _("You are suspended until %(until)s UTC. Reason: %(reason)s") % values
    return _("You are suspended for good. Reason: %(reason)s") % values
