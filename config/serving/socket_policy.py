"""Names the page's own socket origin in its policy, since to Safari 15 'self' covers no socket."""

from collections.abc import Callable

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponseBase


class SocketPolicyMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        origin = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        return csp_update({"default-src": [origin]})(self.get_response)(request)
