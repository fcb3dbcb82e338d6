from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from django import forms

from accounts import names
from accounts.models import User

PASSWORD_HINT = "At least 8 characters, and hard to guess."
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        username, email = self.fields["username"], self.fields["email"]
        # The length is checked after tidying, so a leading @ does not count towards it.
        username.validators = []
        username.widget.attrs |= AS_TYPED | {"maxlength": names.LONGEST + 1}
        username.help_text = "Everyone can see it, so do not use your real name."
        email.label = "E-mail (optional)"
        email.help_text = "Used only to reset your password. Without it, a lost one is gone."
        self.fields["password1"].help_text = PASSWORD_HINT


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Username or e-mail"
        self.fields["login"].widget.attrs |= AS_TYPED | {"autocomplete": "username"}

    def clean_login(self) -> str:
        login = names.tidy(self.cleaned_data["login"])
        # Someone renamed by a moderator learns their new name only after signing in.
        renamed = User.objects.exclude(former_name="").filter(former_name__iexact=login).first()
        return renamed.username if renamed else login


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.label = field.label.capitalize()
        self.fields["password1"].help_text = PASSWORD_HINT


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        # Through allauth, so that wrong tries count towards the lock-out.
        if not get_adapter().reauthenticate(self.user, password):
            raise forms.ValidationError("That is not your password.")
        return password
