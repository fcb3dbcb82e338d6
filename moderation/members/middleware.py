from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts import players
from common import refusals
from common.refusal_pages import respond

OPEN_TO_THE_SUSPENDED = {"account_logout", "delete_account", "export", "help"}


class SuspensionMiddleware(MiddlewareMixin):
    """Tells a suspended member why, wherever they go. They can still take their data and leave."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        user = players.member(request)
        route = request.resolver_match.url_name if request.resolver_match else None
        if not (user and user.is_suspended) or route in OPEN_TO_THE_SUSPENDED:
            return None
        why = f"You are suspended {user.suspension_term}. Reason: {user.suspension_reason}"
        return respond(request, refusals.Suspended(why))
