"""Encrypts authenticator keys and the seeds of recovery codes, under the site's secret key."""

from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.mfa import factors
from common.errors import Conflict
from common.models import secret_keys

ENCRYPTED_FIELD = {factors.APP: "secret", factors.RECOVERY_CODES: "seed"}


class KeyChanged(Conflict):
    message = _(
        "The site’s key has changed, so your codes no longer work."
        " Use a passkey, or ask whoever runs the site to reset them."
    )


def encrypt(text: str) -> str:
    return _cipher().encrypt(text.encode()).decode()


def decrypt(text: str) -> str:
    try:
        return _cipher().decrypt(text).decode()
    except InvalidToken:
        raise KeyChanged from None


def can_read(factor: Any) -> bool:
    try:
        decrypt(factor.data[ENCRYPTED_FIELD[factor.type]])
    except KeyChanged:
        return False
    return True


def _cipher() -> MultiFernet:
    keys = (
        salted_hmac("accounts.factors", "secrets", secret, algorithm="sha256").digest()
        for secret in secret_keys()
    )
    return MultiFernet(Fernet(urlsafe_b64encode(key)) for key in keys)
