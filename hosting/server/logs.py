"""Keeps secrets out of the log, and an outage to one line for each request."""

import logging
import re

import redis
from celery.beat import SchedulingError
from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from kombu.exceptions import OperationalError as BrokerError

# These fail many requests in the same way, so they are logged without a traceback.
ROUTINE = (
    DisallowedHost,
    SchedulingError,
    OperationalError,
    InterfaceError,
    BrokerError,
    redis.ConnectionError,
    redis.TimeoutError,
)
HIDDEN = {
    # Postgres quotes the whole row that broke a constraint, and a board's row holds its secret.
    re.compile(r"Failing row contains .*"): "Failing row hidden.",
    re.compile(r"(://[^/\s:@]*):[^/\s]+@"): r"\1:***@",
    re.compile(
        r"(/reset/key/|/confirm-email/|/challenges/|/rooms/|/unsubscribe/)[\w:-]{12,}"
    ): r"\1***",
}


class SecretHidingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, ROUTINE):
            reason = str(error).partition("\n")[0]
            said = record.getMessage().partition("\n")[0]
            brief = {"msg": said if reason in said else f"{said}: {reason}", "args": None}
            record = logging.makeLogRecord(
                vars(record) | brief | {"exc_info": None, "exc_text": ""}
            )
        text = super().format(record)
        for pattern, replacement in HIDDEN.items():
            text = pattern.sub(replacement, text)
        return text
