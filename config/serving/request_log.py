import logging
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("codebreaker.requests")

SLOW_SECONDS = 5


class RequestLogMiddleware:
    """Logs the route's pattern and not the path, so a line names no player, link or key."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = self.get_response(request)
        took = time.monotonic() - start
        route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
        level = logging.WARNING if took > SLOW_SECONDS else logging.INFO
        logger.log(
            level, "%s %s %d %d ms", request.method, route, response.status_code, 1000 * took
        )
        return response
