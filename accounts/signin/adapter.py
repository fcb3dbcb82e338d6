"""Fits django-allauth to the site."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.stages import LoginStage
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import lifecycle, names, players, preferences, usernames
from accounts.allauth_internals import record_authentication
from accounts.mfa import factors
from accounts.models import User
from accounts.rate_limits import CONFIRMATION_MAILS
from accounts.signals import mail_tried
from accounts.signin import known_browsers, passwords
from common import browsers
from common.errors import TooFast
from common.text import Text

logger = logging.getLogger(__name__)

MAIL_SENT = "account/messages/email_confirmation_sent.txt"

senders = threading.BoundedSemaphore(4)


@contextmanager
def _turn_to_send() -> Iterator[None]:
    """Limits mail in flight, so that a stalled mail server cannot occupy every thread."""
    if not senders.acquire(timeout=1):
        raise TimeoutError("too much mail is already waiting")
    try:
        yield
    finally:
        senders.release()


def mail_failed(request: HttpRequest) -> bool:
    return hasattr(request, "mail_failed")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": _("That address and password do not match. Try your username."),
        "username_password_mismatch": _("That name and password do not match."),
        "username_taken": _("That name is taken."),
        "duplicate_email": _("That address is already on your account."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        usernames.check_suitable(name)
        return str(super().clean_username(name, shallow))

    def get_client_ip(self, request: HttpRequest) -> str:
        """allauth would store the address with each device, but the site keeps no addresses."""
        return "::"

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        return passwords.check(request, credentials["username"], credentials["password"])

    def login(self, request: HttpRequest, user: User) -> None:
        """Every way of signing in ends here."""
        super().login(request, user)
        known_browsers.restore_tries(request, user.pk)

    def get_login_stages(self) -> list[str]:
        return [
            "allauth.account.stages.EmailVerificationStage",
            "accounts.signin.adapter.SecondStepStage",
        ]

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Changing how one signs in, or adding an address, needs a recent authentication."""
        request = self.request
        if request.path == reverse("account_email") and "action_add" not in request.POST:
            return False
        return not factors.fresh_proof(request, request.user)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        """allauth offers the first of these by default."""
        has_password = user.has_usable_password()
        has_passkey = factors.PASSKEY in factors.kinds_of(user)
        may_use_password = has_password and not factors.way_to_prove(self.request, user)
        ways = [
            (may_use_password, "account_reauthenticate", _("Use your password")),
            (has_passkey, "mfa_reauthenticate_webauthn", _("Use a passkey")),
            (factors.has_second_step(user), "mfa_reauthenticate", _("Use a code")),
            (not has_password, "sign_in_again", _("Sign in again")),
        ]
        return [{"url": reverse(route), "description": text} for has, route, text in ways if has]

    def can_delete_email(self, email_address: object) -> bool:
        """Any confirmed address can reset the password, so the primary one may go too."""
        return True

    def send_confirmation_mail(self, request: HttpRequest, confirmation: Any, signup: bool) -> None:
        address = confirmation.email_address.email
        try:
            CONFIRMATION_MAILS.spend(address)
        except TooFast as refusal:
            self._not_sent(refusal.message)
            return
        super().send_confirmation_mail(request, confirmation, signup)
        if mail_failed(self.request):
            CONFIRMATION_MAILS.refund(address)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        guest, chosen = players.device_guest(request), preferences.on_device(request)
        lifecycle.join(user, guest, chosen, browsers.key_of(request))
        if user.has_usable_password():
            record_authentication(request, user, "password")  # They have only just typed it.
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not undo a sign-up."""
        try:
            with _turn_to_send():
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Could not send mail: %s", error)
            self._not_sent(_("We could not send the e-mail just now. Try again later."))
            mail_tried.send_robust(AccountAdapter, error=error)
        else:
            mail_tried.send_robust(AccountAdapter, error=None)

    def add_message(
        self, request: HttpRequest, level: int, template: str | None = None, *args: Any, **kw: Any
    ) -> None:
        if not (template == MAIL_SENT and mail_failed(request)):
            super().add_message(request, level, template, *args, **kw)

    def _not_sent(self, why: Text) -> None:
        self.request.mail_failed = True
        messages.error(self.request, why)


class SecondStepStage(LoginStage):  # type: ignore[misc]
    """Replaces allauth's stage, which would ask everyone with a passkey for a second step."""

    key = urlname = "mfa_authenticate"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        user = self.login.user
        is_due = factors.has_second_step(user) and not factors.just_used_passkey(self.request, user)
        return redirect(self.urlname) if is_due else None, True
