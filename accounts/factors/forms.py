import unicodedata
from typing import Any

from allauth.mfa.base import forms as base_forms
from allauth.mfa.totp import forms as app_forms
from allauth.mfa.webauthn import forms as passkey_forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.factors import rules
from accounts.factors.adapter import KeyChanged
from accounts.signin.limits import LOCKED_OUT, WRONG_CODES, WRONG_FOR_ACCOUNT
from common.refusals import TooFast


class TypedCode:
    """Put before a form of allauth's that has a `code`."""

    fields: Any
    cleaned_data: dict[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].label = pgettext_lazy("from an authenticator app", "Code")
        self.fields["code"].widget.attrs = {
            "autocomplete": "one-time-code",
            "inputmode": "numeric",
        }

    def clean_code(self) -> str:
        typed = self.cleaned_data["code"]
        self.cleaned_data["code"] = "".join(str(unicodedata.decimal(c, c)) for c in typed)
        return str(super().clean_code())  # type: ignore[misc]


class CountedCode(TypedCode):
    """A wrong one counts as a wrong password does."""

    user: Any

    def clean_code(self) -> str:
        try:
            WRONG_FOR_ACCOUNT.spend(self.user.pk)
            WRONG_CODES.spend(self.user.pk)
            code = super().clean_code()
        except (TooFast, KeyChanged) as refusal:
            raise ValidationError(refusal.message) from None
        WRONG_FOR_ACCOUNT.refund(self.user.pk)
        WRONG_CODES.refund(self.user.pk)
        return code


class SecondStepCodeForm(CountedCode, base_forms.AuthenticateForm):  # type: ignore[misc]
    pass


class ProofCodeForm(CountedCode, base_forms.ReauthenticateForm):  # type: ignore[misc]
    pass


class AddAppForm(TypedCode, app_forms.ActivateTOTPForm):  # type: ignore[misc]
    pass


class SecondStepPasskeyForm(passkey_forms.AuthenticateWebAuthnForm):  # type: ignore[misc]
    def clean(self) -> None:
        if WRONG_FOR_ACCOUNT.is_used_up(self.user.pk):
            raise ValidationError(LOCKED_OUT)


class AddPasskeyForm(passkey_forms.AddWebAuthnForm):  # type: ignore[misc]
    def clean_name(self) -> str:
        """It is named after the device, so there is nothing to type."""
        return str(self.initial["name"])

    def clean(self) -> Any:
        if rules.factors_of(self.user).filter(type=rules.PASSKEY).count() >= rules.MOST_PASSKEYS:
            raise ValidationError(_("You have as many passkeys as you can. Remove one first."))
        return super().clean()
