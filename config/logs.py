import logging
import re
import time
from collections.abc import Callable

import redis
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from kombu.exceptions import OperationalError as BrokerError

logger = logging.getLogger("codebreaker.requests")

SLOW_SECONDS = 5
OUTAGES = (OperationalError, InterfaceError, BrokerError, redis.ConnectionError, redis.TimeoutError)
HIDDEN = {
    # Postgres quotes the whole row that broke a constraint, and a board's row holds its secret.
    re.compile(r"Failing row contains .*"): "Failing row hidden.",
    re.compile(r"(://[^/\s:@]*):[^/\s]+@"): r"\1:***@",
    re.compile(r"(/reset/key/|/confirm-email/|/challenges/|/rooms/)[\w:-]{12,}"): r"\1***",
}


class SecretHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, OUTAGES):
            # An outage fails every request and job alike. One line each says enough.
            reason = str(error).partition("\n")[0]
            brief = {"msg": f"{record.getMessage()}: {reason}", "args": None}
            record = logging.makeLogRecord(
                vars(record) | brief | {"exc_info": None, "exc_text": ""}
            )
        text = super().format(record)
        for pattern, replacement in HIDDEN.items():
            text = pattern.sub(replacement, text)
        return text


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
