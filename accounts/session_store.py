from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends import db
from django.core import signing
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

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        """Brings a member's session up to the current secret key.

        Django would, but under a new session key: the list of devices would lose it, and a lost
        answer would sign them out.
        """
        data = super().decode(session_data)
        if auth.SESSION_KEY in data and self.has_an_earlier_key(str(session_data)):
            user = auth.get_user_model().objects.filter(pk=data[auth.SESSION_KEY]).first()
            if user and data.get(auth.HASH_SESSION_KEY) in [*user.get_session_auth_fallback_hash()]:
                data[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
        return data

    def has_an_earlier_key(self, session_data: str) -> bool:
        if not settings.SECRET_KEY_FALLBACKS:
            return False
        try:
            signing.Signer(salt=self.key_salt, fallback_keys=[]).unsign(session_data)
        except signing.BadSignature:
            return True
        return False
