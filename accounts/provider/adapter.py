"""Fits allauth's OpenID Connect to the one provider that the host names."""

import logging
import time
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.base import AuthError
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)

SLUG = "provider"


class HostsProvider(OpenIDConnectProvider):  # type: ignore[misc]
    """It asks only who this is, and keeps no name, address or token."""

    @property
    def sub_id(self) -> str:
        """Links are kept by issuer, since another may use the same ids for other people."""
        return str(self.app.settings["server_url"])

    def get_default_scope(self) -> list[str]:
        return ["openid"]

    def extract_extra_data(self, data: object) -> dict[str, str]:
        return {}

    def extract_common_fields(self, data: object) -> dict[str, str]:
        return {}

    def extract_email_addresses(self, data: object) -> list[object]:
        return []


def go_back(request: HttpRequest, next_url: str | None = None) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("mfa_index")
    return redirect(reverse("account_login", query={"next": next_url} if next_url else None))


def say_it_failed(request: HttpRequest, error: Exception | None) -> None:
    if error:
        logger.warning("Sign-in through the provider failed: %s", error)
    messages.error(request, _("That sign-in did not go through. Try again, or use another way."))


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_provider(self, request: HttpRequest, provider: str, client_id: object = None) -> Any:
        assert settings.OIDC
        app = SocialApp(
            provider=HostsProvider.id,
            provider_id=SLUG,
            name=settings.OIDC.name,
            client_id=settings.OIDC.client_id,
            secret=settings.OIDC.secret,
            settings={
                "server_url": settings.OIDC.issuer,
                "fetch_userinfo": False,
                "oauth_pkce_enabled": True,
            },
        )
        return HostsProvider(request, app)

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        # A newcomer's sign-in waits in the session while they choose a name.
        sociallogin.token = None
        sociallogin.state.pop("id_token", None)
        sociallogin.state["at"] = time.time()

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: object) -> str:
        return reverse("mfa_index")

    def on_authentication_error(
        self, request: HttpRequest, provider: object, error: str, exception: Any, extra_context: Any
    ) -> None:
        if error != AuthError.CANCELLED:
            say_it_failed(request, exception)
        raise ImmediateHttpResponse(go_back(request, extra_context.get("state", {}).get("next")))
