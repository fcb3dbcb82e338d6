"""Fits allauth's second factors to the site."""

import segno
from allauth.mfa.adapter import DefaultMFAAdapter
from django.utils.translation import gettext_lazy as _

from accounts import devices
from accounts.allauth_internals import AuthenticatorLabels
from accounts.mfa import encryption
from accounts.models import User


class FactorAdapter(AuthenticatorLabels, DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, too old or already used."),
        "cannot_generate_recovery_codes": _("Add a passkey or an authenticator app first."),
    }

    def encrypt(self, text: str) -> str:
        return encryption.encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        return encryption.decrypt(encrypted_text)

    def build_totp_svg(self, url: str) -> str:
        return segno.make(url).svg_inline(omitsize=True, border=2, light="#fff")

    def generate_authenticator_name(self, user: User, type: str) -> str:
        return devices.device_name(self.request.headers.get("User-Agent", ""))
