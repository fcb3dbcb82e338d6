"""Empties the test database after a test that commits, many times faster than Django's flush."""

import psycopg
from django.db import OperationalError, connection


def make_reset():
    """Returns a function that puts every table back as it is now.

    Django's flush truncates each table and then works out the permissions again. Deleting the few
    rows that a test made, and putting back those that `migrate` made, has the same result.
    """
    with connection.cursor() as cursor:
        names = set(connection.introspection.table_names(cursor)) - {"django_migrations"}
        tables = sorted(map(connection.ops.quote_name, names))
        script = [
            "SET LOCAL session_replication_role = replica",  # Turns off foreign keys and triggers.
            # A server may still be finishing a request, so wait for whatever it writes.
            f"LOCK {', '.join(tables)} IN EXCLUSIVE MODE",
            *(f"DELETE FROM {table}" for table in tables),
        ]
        for table in tables:
            cursor.execute(f"SELECT quote_literal(json_agg(each)) FROM {table} each")
            if rows := cursor.fetchone()[0]:
                records = f"json_populate_recordset(NULL::{table}, {rows})"
                script.append(f"INSERT INTO {table} SELECT * FROM {records}")

    def reset():
        try:
            with connection.cursor() as cursor:
                cursor.execute(";".join(script))
        except OperationalError as error:
            # That request may take its locks in another order.
            if not isinstance(error.__cause__, psycopg.errors.DeadlockDetected):
                raise
            reset()

    return reset
