import json
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.core import context
from allauth.mfa.adapter import get_adapter
from allauth.mfa.base import forms as base_forms
from allauth.mfa.totp import forms as app_forms
from allauth.mfa.webauthn import forms as passkey_forms
from django import forms
from django.core.exceptions import ValidationError
from django.db import Error as DatabaseError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.mfa import encryption
from accounts.mfa.factors import MOST_PASSKEYS, PASSKEY, factors_of
from accounts.rate_limits import WRONG_CODES, WRONG_CODES_IN_A_RUSH
from common.errors import TooFast

OFFERED_KEY, OFFER_SECONDS = "offered_app_key", 60 * 60


class TypedCode:
    """A mixin for allauth's forms with a `code` field. It accepts digits of any script."""

    fields: Any
    cleaned_data: dict[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].label = pgettext_lazy("from an authenticator app", "Code")
        self.fields["code"].widget.attrs = {
            "autocomplete": "one-time-code",
            "inputmode": "numeric",
        }

    def typed_code(self) -> str:
        return "".join(str(unicodedata.decimal(c, c)) for c in self.cleaned_data["code"])


class CountedCode(TypedCode):
    """Takes an app's code or a recovery code, and counts wrong ones against the limits."""

    user: Any

    def clean_code(self) -> str:
        code, limits = self.typed_code(), (WRONG_CODES_IN_A_RUSH, WRONG_CODES)
        try:
            for limit in limits:
                limit.spend(self.user.pk)
        except TooFast as refusal:
            raise ValidationError(refusal.message) from None
        self.authenticator = self._factor_that_takes(code)
        for limit in limits:
            limit.refund(self.user.pk)
        return code

    def _factor_that_takes(self, code: str) -> Any:
        """Skips a factor that was encrypted under a lost key, so that the other still works."""
        factors = factors_of(self.user).exclude(type=PASSKEY)
        readable = list(filter(encryption.can_read, factors))
        for factor in readable:
            if factor.wrap().validate_code(code):
                return factor
        if len(readable) < len(factors):
            raise ValidationError(encryption.KeyChanged.message)
        raise get_adapter().validation_error("incorrect_code")


class SecondStepCodeForm(CountedCode, base_forms.AuthenticateForm):  # type: ignore[misc]
    pass


class ProofCodeForm(CountedCode, base_forms.ReauthenticateForm):  # type: ignore[misc]
    pass


class AddAppForm(TypedCode, app_forms.ActivateTOTPForm):  # type: ignore[misc]
    secret: str

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """Keeps the offered key, since a phone may reload the page on its way back from the app."""
        super().__init__(*args, **kwargs)
        offer = context.request.session.get(OFFERED_KEY)
        if offer and (self.is_bound or time.time() - offer["at"] < OFFER_SECONDS):
            self.secret = offer["key"]
        else:
            context.request.session[OFFERED_KEY] = {"key": self.secret, "at": time.time()}

    def clean_code(self) -> str:
        self.cleaned_data["code"] = self.typed_code()
        return str(super().clean_code())


@contextmanager
def _refusing_junk() -> Iterator[None]:
    """Turns the many exceptions that fido2 raises for a malformed credential into one error."""
    try:
        yield
    except (ValidationError, DatabaseError):
        raise
    except Exception:
        raise get_adapter().validation_error("incorrect_code") from None


class CredentialField(forms.JSONField):
    widget = forms.HiddenInput

    def to_python(self, value: Any) -> Any:
        with _refusing_junk():
            credential = super().to_python(value)
            # Postgres stores neither half of a surrogate pair nor a NUL.
            if b"\\u0000" in json.dumps(credential, ensure_ascii=False, allow_nan=False).encode():
                raise ValueError
        return credential


class UsedPasskey(forms.Form):
    """A mixin for allauth's forms that check a passkey."""

    credential = CredentialField()

    def clean_credential(self) -> Any:
        with _refusing_junk():
            return super().clean_credential()  # type: ignore[misc]


class SignInPasskeyForm(UsedPasskey, passkey_forms.LoginWebAuthnForm):  # type: ignore[misc]
    pass


class SecondStepPasskeyForm(UsedPasskey, passkey_forms.AuthenticateWebAuthnForm):  # type: ignore[misc]
    pass


class ProofPasskeyForm(UsedPasskey, passkey_forms.ReauthenticateWebAuthnForm):  # type: ignore[misc]
    pass


class AddPasskeyForm(passkey_forms.AddWebAuthnForm):  # type: ignore[misc]
    credential = CredentialField()

    def clean_name(self) -> str:
        """A passkey is named after its device, so the member has nothing to type."""
        return str(self.initial["name"])

    def clean(self) -> Any:
        if factors_of(self.user).filter(type=PASSKEY).count() >= MOST_PASSKEYS:
            raise ValidationError(_("You have as many passkeys as you can. Remove one first."))
        with _refusing_junk():
            return super().clean()
