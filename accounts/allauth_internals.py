"""Every use of django-allauth's private parts. It has no public way to do any of these.

Any release of allauth may change them. tests/accounts/test_allauth_internals.py checks each one.
"""

from typing import Any

from allauth.account.internal.flows.login import record_authentication
from allauth.mfa import app_settings
from allauth.socialaccount.internal.flows.connect import disconnect
from allauth.socialaccount.internal.flows.signup import clear_pending_signup, get_pending_signup

from accounts.models import User

__all__ = [
    "AuthenticatorLabels",
    "begin_passkey_registration",
    "clear_pending_signup",
    "decode_id_token",
    "disconnect",
    "get_pending_signup",
    "record_authentication",
    "recovery_codes_left",
]


class AuthenticatorLabels:
    """A mixin for the MFA adapter. It sets the names that a passkey or an app shows."""

    def _get_site_name(self) -> str:
        return "Code Breaker"

    def _get_user_identifier(self, user: User) -> str:
        return user.username


def begin_passkey_registration(user: object) -> Any:
    """Options for a passkey that the device keeps, so that signing in needs no username."""
    # Imported here because fido2 takes much memory, and most processes never need it.
    from allauth.mfa.webauthn.internal.auth import begin_registration

    return begin_registration(user, passwordless=True)


def decode_id_token(oauth2_adapter: Any, app: Any, id_token: str) -> Any:
    """Returns its claims, once its issuer, audience and expiry have been checked."""
    return oauth2_adapter._decode_id_token(app, id_token)


def recovery_codes_left(authenticator: Any) -> int:
    """allauth's own count would decrypt the codes, which fails if the site's key was lost."""
    return int(app_settings.RECOVERY_CODE_COUNT - authenticator.data["used_mask"].bit_count())
