import logging
import time
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import forms as allauth_forms
from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView, OAuth2LoginView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from accounts import players, provider_links
from accounts.allauth_internals import (
    clear_pending_signup,
    disconnect,
    get_pending_signup,
    record_authentication,
)
from accounts.mfa.factors import FRESH_SECONDS
from accounts.oidc import adapter, client
from accounts.signin.forms import prepare_username

logger = logging.getLogger(__name__)

SECONDS_TO_CHOOSE = 15 * 60


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    """Shows a page that moves on, because the CSP forbids a form to redirect off the site."""
    try:
        url = OAuth2LoginView.adapter_view(adapter.Protocol(request, adapter.SLUG))(request).url
    except (RequestException, OAuth2Error) as error:
        adapter.say_it_failed(request, error)
        return adapter.go_back(request, get_next_redirect_url(request))
    page = render(request, "accounts/provider/leaving.html", {"url": url})
    page["Refresh"] = f"0; url={url}"
    return page


@require_GET
def come_back(request: HttpRequest, provider_id: str) -> Any:
    protocol = adapter.Protocol(request, adapter.SLUG)
    try:
        client.description()
        response = OAuth2CallbackView.adapter_view(protocol)(request)
    except (RequestException, OAuth2Error) as error:
        adapter.say_it_failed(request, error)
        return adapter.go_back(request)
    if protocol.sociallogin:
        _note_proof(request, protocol.sociallogin, protocol.auth_time)
    return response


def _note_proof(request: HttpRequest, sociallogin: Any, auth_time: Any) -> None:
    """Records a fresh authentication, but only if the provider says that it just happened."""
    now, user = time.time(), sociallogin.user
    is_fresh = type(auth_time) in (int, float) and abs(now - auth_time) < FRESH_SECONDS
    if user == request.user and is_fresh:
        record_authentication(request, user, "provider", at=min(auth_time, now))
    elif sociallogin.state.get("process") != adapter.PROVING:
        return
    elif user != request.user:
        messages.error(request, _("That sign-in is not linked to this account."))
    else:
        logger.warning("The provider was asked for a new sign-in, and gave no recent auth_time.")
        stale = _(
            "Your provider did not confirm a new sign-in. Sign out there and try again, or ask"
            " whoever runs the site for a password."
        )
        messages.error(request, stale)


class NameForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["email"]
        prepare_username(self.fields["username"])
        self.must_be_new = provider_links.outdated().exists()

    def clean(self) -> Any:
        if self.must_be_new and not self.data.get("is_new"):
            raise ValidationError(_("Tick the box if you have never had an account here."))
        return super().clean()


class ChooseName(allauth_views.SignupView):  # type: ignore[misc]
    template_name = "accounts/provider/choose_name.html"
    form_class = NameForm

    def dispatch(self, request: HttpRequest) -> Any:
        pending = get_pending_signup(request)
        # It expires, so that the next person at a shared computer cannot finish it.
        if pending and time.time() - pending.state["at"] > SECONDS_TO_CHOOSE:
            clear_pending_signup(request)
            adapter.say_it_failed(request, None)
        return super().dispatch(request)

    def get_authenticated_redirect_url(self) -> str:
        return "/"

    def form_valid(self, form: Any) -> Any:
        try:
            with transaction.atomic():
                return super().form_valid(form)
        except IntegrityError:  # The name was taken meanwhile, or another device finished first.
            adapter.say_it_failed(self.request, None)
            return adapter.go_back(self.request)


@require_POST
@login_required
def unlink(request: HttpRequest) -> HttpResponse:
    user = players.require_member(request)
    if not user.has_usable_password():
        messages.error(request, _("Choose a password first, so that you can still sign in."))
        return redirect("account_set_password")
    for link in provider_links.current(user):
        disconnect(request, link)
    return redirect("mfa_index")
