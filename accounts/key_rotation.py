"""Rewrites what is stored under an earlier secret key, so that the host can retire that key."""

from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.mfa import encryption
from accounts.session_store import SessionStore


def move_to_the_current_key() -> None:
    """The site may be running. A row that changes meanwhile is left as it was written."""
    _sign_sessions_again()
    _encrypt_factors_again()


def _sign_sessions_again() -> None:
    store, live = SessionStore(), Session.objects.filter(expire_date__gt=timezone.now())
    for key, signed in list(live.values_list("pk", "session_data")):
        if store.has_an_earlier_key(signed) and (data := store.decode(signed)):
            live.filter(pk=key, session_data=signed).update(session_data=store.encode(data))


def _encrypt_factors_again() -> None:
    for factor in Authenticator.objects.filter(type__in=encryption.ENCRYPTED_FIELD):
        if encryption.can_read(factor):
            field = encryption.ENCRYPTED_FIELD[factor.type]
            data = factor.data | {field: encryption.encrypt(encryption.decrypt(factor.data[field]))}
            Authenticator.objects.filter(pk=factor.pk, data=factor.data).update(data=data)
