"""allauth's pages, made safe to repeat after an answer was lost."""

from contextlib import suppress
from typing import Any

from allauth.account import views as allauth_views
from allauth.account.utils import perform_login, url_str_to_user_pk
from django.contrib.auth.decorators import login_required
from django.contrib.auth.mixins import LoginRequiredMixin
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import lifecycle, names
from accounts.models import User
from accounts.rate_limits import RESET_MAILS
from accounts.signin import passwords
from accounts.signin.adapter import mail_failed
from common import browsers
from common.errors import TooFast
from common.responses import local_url_or


def _sign_in_if_done(view: Any, user: User | None) -> Any:
    """Signs the member in if the form's password is already theirs, since it is a repeat."""
    request = view.request
    password = request.POST.get("password1")
    with suppress(ValidationError):
        if user and password and (proven := passwords.check(request, user.username, password)):
            return perform_login(request, proven, redirect_url=view.get_next_url())
    return None


@login_required
def sign_in_again(request: HttpRequest) -> HttpResponse:
    """Lets a member with no password reauthenticate."""
    back = local_url_or(request.GET.get("next", ""), "/")
    return render(request, "account/sign_in_again.html", {"back": back})


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            form.add_error("username", _("That name is taken."))
            return self.form_invalid(form)

    def form_invalid(self, form: Any) -> Any:
        name = names.tidy(self.request.POST.get("username", ""))
        newcomer = lifecycle.joined_from(browsers.key_of(self.request), name)
        return _sign_in_if_done(self, newcomer) or super().form_invalid(form)


class PasswordResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        address = form.cleaned_data["email"].lower()
        try:
            # Unknown addresses count too, or the limit would reveal members.
            RESET_MAILS.spend(address)
        except TooFast as refusal:
            form.add_error("email", refusal.message)
            return self.form_invalid(form)
        sent = super().form_valid(form)
        if not mail_failed(self.request):
            return sent
        RESET_MAILS.refund(address)
        return self.form_invalid(form)


class NewPasswordView(allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, uidb36: str, key: str, **kwargs: Any) -> Any:
        response = super().dispatch(request, uidb36, key, **kwargs)
        if request.method == "POST" and getattr(self, "reset_user", None) is None:
            with suppress(ValueError):
                account = User.objects.filter(pk=url_str_to_user_pk(uidb36)).first()
                return _sign_in_if_done(self, account) or response
        return response

    def form_valid(self, form: Any) -> Any:
        passwords.lift_lock_out(self.reset_user)
        return super().form_valid(form)


class ConfirmEmailView(LoginRequiredMixin, allauth_views.ConfirmEmailView):  # type: ignore[misc]
    """Requires sign-in, or the owner of a mistyped address could confirm it and take over."""

    def get_object(self, queryset: None = None) -> Any:
        confirmation = super().get_object()
        if confirmation.email_address.user != self.request.user:
            raise Http404
        return confirmation

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().post(*args, **kwargs)
        except Http404:
            return self.get(*args, **kwargs)
