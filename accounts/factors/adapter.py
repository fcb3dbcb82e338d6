"""Fits allauth's second factors to the site."""

from base64 import urlsafe_b64encode

import segno
from allauth.mfa.adapter import DefaultMFAAdapter
from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.devices import names as device_names
from accounts.models import User
from common.refusals import Conflict


class KeyChanged(Conflict):
    message = _(
        "The site’s key has changed, so your codes no longer work."
        " Use a passkey, or ask whoever runs the site to reset them."
    )


def _cipher() -> Fernet:
    key = salted_hmac("accounts.factors", "secrets", algorithm="sha256").digest()
    return Fernet(urlsafe_b64encode(key))


class FactorAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, too old or already used."),
        "cannot_generate_recovery_codes": _("Add a passkey or an authenticator app first."),
    }

    def encrypt(self, text: str) -> str:
        return _cipher().encrypt(text.encode()).decode()

    def decrypt(self, encrypted_text: str) -> str:
        try:
            return _cipher().decrypt(encrypted_text).decode()
        except InvalidToken:
            raise KeyChanged from None

    def build_totp_svg(self, url: str) -> str:
        return segno.make(url).svg_inline(omitsize=True, border=2, light="#fff")

    def generate_authenticator_name(self, user: User, type: str) -> str:
        return device_names.of(self.request.headers.get("User-Agent", ""))

    def _get_site_name(self) -> str:
        return "Code Breaker"

    def _get_user_identifier(self, user: User) -> str:
        return user.username
