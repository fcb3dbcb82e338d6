from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends import db
from django.core import signing
from django.db import transaction

from accounts.signals import session_key_changed


def is_a_key(text: str) -> bool:
    """A cookie can hold anything, and Postgres refuses a NUL."""
    return len(text) >= 8 and text.isascii() and text.isalnum()


class SessionStore(db.SessionStore):
    """The class's name is part of each session's signature, so it must not be renamed."""

    def _validate_session_key(self, key: str | None) -> bool:
        return key is not None and is_a_key(key)

    @transaction.atomic
    def cycle_key(self) -> None:
        old = self.session_key
        super().cycle_key()
        if old:
            session_key_changed.send(SessionStore, old=old, new=self.session_key)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        """Also moves a member's session to the current secret key.

        Django would do that under a new session key, which drops it from the list of devices and
        signs the member out if the response is lost.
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
