"""Fits django-allauth to the site."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import membership, names, players, preferences
from accounts.addresses import address_of
from accounts.models import User

logger = logging.getLogger(__name__)

MAIL_SENT = "account/messages/email_confirmation_sent.txt"

senders = threading.BoundedSemaphore(4)


@contextmanager
def _turn_to_send() -> Iterator[None]:
    """A silent mail server must not take up the places that guesses need."""
    if not senders.acquire(timeout=1):
        raise TimeoutError("too much mail is already waiting")
    try:
        yield
    finally:
        senders.release()


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": "That e-mail address and password do not match.",
        "username_password_mismatch": "That name and password do not match.",
        "username_taken": "That name is taken.",
        "too_many_login_attempts": "Too many wrong tries. Wait five minutes, then try again.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        if names.looks_official(name):
            raise ValidationError("That name could be mistaken for the site's staff.")
        return str(super().clean_username(name, shallow))

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        membership.join(user, players.device_guest(request), preferences.on_device(request))
        return user

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not undo a sign-up."""
        try:
            with _turn_to_send():
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Could not send mail: %s", error)
            self.request.mail_failed = True
            messages.error(self.request, "We could not send the e-mail just now. Try again later.")

    def add_message(
        self, request: HttpRequest, level: int, template: str | None = None, *args: Any, **kw: Any
    ) -> None:
        if not (template == MAIL_SENT and getattr(request, "mail_failed", False)):
            super().add_message(request, level, template, *args, **kw)
