from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email
from allauth.core import context
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.mfa import factors
from accounts.models import User
from accounts.rate_limits import NEW_ADDRESSES

PASSWORD_HINT = _("At least 8 characters, and hard to guess.")
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def prepare_username(field: forms.Field) -> None:
    # The length is checked after tidying, so a leading @ does not count towards it.
    field.validators = []
    field.widget.attrs |= AS_TYPED | {"maxlength": names.LONGEST + 1}
    field.help_text = _("Everyone can see it, so do not use your real name.")


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        prepare_username(self.fields["username"])
        email = self.fields["email"]
        email.label = _("E-mail (optional)")
        email.help_text = _("Only for resetting your password. Or add a passkey in Settings.")
        self.fields["password1"].help_text = PASSWORD_HINT


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Username or e-mail")
        self.fields["login"].widget.attrs |= AS_TYPED | {"autocomplete": "username"}

    def clean_login(self) -> str:
        login = names.tidy(self.cleaned_data["login"])
        # A browser fills in the old name, and after a reset the member knows no other.
        renamed = User.objects.once_named(login)
        return renamed.username if renamed else login


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.label = field.label.capitalize()
        self.fields["password1"].help_text = PASSWORD_HINT
        # A member with no e-mail address replaces a forgotten password this way.
        if factors.just_used_passkey(context.request, self.user):
            del self.fields["oldpassword"]

    def offers_passkey(self) -> bool:
        return "oldpassword" in self.fields and factors.PASSKEY in factors.kinds_of(self.user)

    def clean_oldpassword(self) -> str:
        return _own_password(self.user, self.cleaned_data["oldpassword"])


class SetPasswordForm(allauth_forms.SetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HINT


class AddEmailForm(allauth_forms.AddEmailForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("E-mail address")

    def save(self, request: HttpRequest) -> Any:
        NEW_ADDRESSES.spend(self.user.pk)
        return super().save(request)


class ResetPasswordForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].label = _("E-mail address")

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """An unconfirmed address may be a typo, so it is sent advice but no reset link."""
        email: str = self.cleaned_data["email"].lower()
        confirmed = User.objects.filter(emailaddress__email=email, emailaddress__verified=True)
        self.users = list(confirmed.filter(is_active=True))
        if not self.users and filter_users_by_email(email):
            get_adapter().send_mail("account/email/unconfirmed", email, {})
        return str(super().save(request, **kwargs))


class RenameForm(forms.Form):
    username = forms.CharField(label=_("New name"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        prepare_username(self.fields["username"])


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> str:
        return _own_password(self.user, self.cleaned_data["password"])


def _own_password(user: User, password: str) -> str:
    if not get_adapter().reauthenticate(user, password):
        raise forms.ValidationError(_("That is not your password."))
    return password
