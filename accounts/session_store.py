from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

LOAD = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


def is_a_key(text: str) -> bool:
    """A cookie can hold anything, and Postgres refuses a NUL."""
    return len(text) >= 8 and text.isascii() and text.isalnum()


class SessionStore(db.SessionStore):
    """Django's own, read with plain SQL. The class's name is part of each session's signature."""

    def _validate_session_key(self, key: str | None) -> bool:
        return key is not None and is_a_key(key)

    def load(self) -> dict[str, Any]:
        with connection.cursor() as cursor:
            cursor.execute(LOAD, [self.session_key, timezone.now()])
            found = cursor.fetchone()
        return self.decode(found[0]) if found else super().load()
