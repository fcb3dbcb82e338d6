"""Django's Postgres backend, with a pool that fails at once in an outage and recovers at once."""

import select
from contextlib import suppress
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from accounts.fuse import Fuse

PATIENCE_MS = 2000

fuse = Fuse(pause_seconds=0.25)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        if not fuse.is_blown:
            with suppress(psycopg.OperationalError):
                connection = super().get_new_connection(conn_params)
                if _answers(connection):
                    return connection
                connection.pgconn.finish()
                self.pool.putconn(connection)
            fuse.blow()
        elif not fuse.lets_through():
            raise psycopg.OperationalError("The database is away.")

        # The pool would wait, and retry with growing pauses. A plain connection fails fast.
        psycopg.connect(**conn_params).close()
        self.pool.drain()  # If one was dead, so are the others.
        fuse.mend()
        return super().get_new_connection(conn_params)


def _answers(connection: psycopg.Connection[Any]) -> bool:
    """Unlike psycopg's own check, this gives up on a server that is frozen."""
    wire = connection.pgconn
    try:
        wire.send_query(b"")
        reply = select.poll()
        reply.register(wire.socket, select.POLLIN)
        if not reply.poll(PATIENCE_MS):
            return False
        statuses = [result.status for result in iter(wire.get_result, None)]
    except psycopg.OperationalError:
        return False
    return statuses == [psycopg.pq.ExecStatus.EMPTY_QUERY]
