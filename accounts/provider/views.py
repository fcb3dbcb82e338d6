import threading
import time
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import forms as allauth_forms
from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.internal.flows.connect import disconnect
from allauth.socialaccount.internal.flows.signup import clear_pending_signup, get_pending_signup
from allauth.socialaccount.providers.openid_connect import views as oidc_views
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from accounts import players
from accounts.provider import adapter, links
from accounts.signin.forms import prepare_username

SECONDS_TO_CHOOSE = 15 * 60
# A silent provider must not take up the places that guesses need.
callers = threading.BoundedSemaphore(4)


def _asking_the_provider(view: Any, request: HttpRequest) -> Any:
    if not callers.acquire(timeout=2):
        raise TimeoutError("too many sign-ins are already waiting for it")
    try:
        return view(request, adapter.SLUG)
    finally:
        callers.release()


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    """By a page, since the policy lets no form lead off the site, even through a redirect."""
    try:
        url = _asking_the_provider(oidc_views.login, request).url
    except (RequestException, TimeoutError, KeyError) as error:
        adapter.say_it_failed(request, error)
        return adapter.go_back(request, get_next_redirect_url(request))
    page = render(request, "accounts/provider/leaving.html", {"url": url})
    page["Refresh"] = f"0; url={url}"
    return page


@require_GET
def come_back(request: HttpRequest, provider_id: str) -> Any:
    try:
        return _asking_the_provider(oidc_views.callback, request)
    except (RequestException, TimeoutError, KeyError) as error:
        adapter.say_it_failed(request, error)
        return adapter.go_back(request)


class NameForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["email"]
        prepare_username(self.fields["username"])


class ChooseName(allauth_views.SignupView):  # type: ignore[misc]
    template_name = "accounts/provider/choose_name.html"
    form_class = NameForm

    def dispatch(self, request: HttpRequest) -> Any:
        pending = get_pending_signup(request)
        # On a shared computer, whoever comes next must not finish it.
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
    for link in links.current(user):
        disconnect(request, link)
    return redirect("mfa_index")
