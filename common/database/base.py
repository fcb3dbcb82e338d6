"""Django's Postgres backend, with a pool that fails at once in an outage and recovers at once."""

import select
import time
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import PoolTimeout

from common.circuit_breaker import CircuitBreaker

PATIENCE_MS = 2000
TRUST_SECONDS = 0.1
STATEMENT_SECONDS = 10.0
CANCEL_SECONDS = 1

breaker = CircuitBreaker(pause_seconds=0.25)


class TimeLimitedConnection(psycopg.Connection[Any]):
    """Gives up on a slow statement.

    Postgres's own statement_timeout would not pass through PgBouncer, and cannot help when the
    server is frozen.
    """

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, STATEMENT_SECONDS if timeout is None else timeout)
        except psycopg.OperationalError as error:
            if self.pgconn.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
            # Closing alone would leave the statement running, with its locks.
            with suppress(psycopg.OperationalError):
                self.cancel_safe(timeout=CANCEL_SECONDS)
            self.pgconn.finish()
            raise psycopg.OperationalError("Postgres took too long over a statement.") from error


class DatabaseWrapper(base.DatabaseWrapper):
    heard_at = 0.0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """A PoolTimeout from here means that Postgres is up, but every connection is in use."""
        if not self.pool:
            return super().get_new_connection(conn_params)
        if not breaker.is_open:
            with suppress(PoolTimeout):
                connection = super().get_new_connection(conn_params)
                if self._is_alive(connection):
                    return connection
                connection.pgconn.finish()
                self.pool.putconn(connection)
                breaker.trip()
        elif not breaker.allows_call():
            raise psycopg.OperationalError("The database is away.")

        try:
            # The pool would wait, and retry with growing pauses. A plain connection fails fast.
            psycopg.connect(**conn_params).close()
        except psycopg.OperationalError:
            breaker.trip()
            raise
        self.pool.drain()  # If one pooled connection was dead, the others are too.
        breaker.reset()
        return super().get_new_connection(conn_params)

    @classmethod
    def _is_alive(cls, connection: psycopg.Connection[Any]) -> bool:
        """Skips the ping if one was just answered, unless the socket is readable and so closed."""
        if time.monotonic() - cls.heard_at < TRUST_SECONDS and not _has_news(connection, 0):
            return True
        if answered := _answers(connection):
            cls.heard_at = time.monotonic()
        return answered


def _has_news(connection: psycopg.Connection[Any], within_ms: int) -> bool:
    reply = select.poll()
    reply.register(connection.pgconn.socket, select.POLLIN)
    return bool(reply.poll(within_ms))


def _answers(connection: psycopg.Connection[Any]) -> bool:
    """Pings the server. Unlike psycopg's own check, this gives up on one that is frozen."""
    wire = connection.pgconn
    try:
        wire.send_query(b"")
        if not _has_news(connection, PATIENCE_MS):
            return False
        statuses = [result.status for result in iter(wire.get_result, None)]
    except psycopg.OperationalError:
        return False
    return statuses == [psycopg.pq.ExecStatus.EMPTY_QUERY]
