"""Fits allauth's OpenID Connect to the one provider that the host names."""

import logging
import time
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import provider_links
from accounts.allauth_internals import decode_id_token
from accounts.oidc import client

logger = logging.getLogger(__name__)

SLUG = "provider"
# allauth's name for a visit to the provider that neither signs in nor links.
PROVING = AuthProcess.REDIRECT
LONGEST_SUBJECT = 191


class Protocol(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    """allauth's OpenID Connect flow, but with its requests made by our `client` module."""

    basic_auth = False
    auth_time: object = None
    sociallogin: Any = None

    @property
    def openid_config(self) -> dict[str, Any]:
        return {"jwks_uri": None} | client.description()

    def get_access_token_data(
        self, request: HttpRequest, app: Any, oauth_client: Any, pkce_code_verifier: str
    ) -> dict[str, str]:
        grant = {
            "grant_type": "authorization_code",
            "code": request.GET["code"],
            "redirect_uri": self.get_callback_url(request, app),
            "code_verifier": pkce_code_verifier,
        }
        # The token came over TLS, so its signature need not be checked.
        self.did_fetch_access_token = True
        return {"id_token": client.id_token(grant)}

    def parse_token(self, data: object) -> None:
        """The site has no use for an access token."""

    def complete_login(self, request: HttpRequest, app: Any, token: None, **kwargs: Any) -> Any:
        claims = decode_id_token(self, app, kwargs["response"]["id_token"])
        subject = str(claims.get("sub") or "")
        if not (0 < len(subject) <= LONGEST_SUBJECT and subject.isprintable()):
            raise OAuth2Error("its ID token has no usable sub")
        self.auth_time = claims.get("auth_time")
        self.sociallogin = self.get_provider().sociallogin_from_response(request, {"sub": subject})
        return self.sociallogin


class HostsProvider(OpenIDConnectProvider):  # type: ignore[misc]
    """Asks the provider only for an id, and keeps no name, address or token."""

    oauth2_adapter_class = Protocol

    @property
    def sub_id(self) -> str:
        """Links are stored by issuer, since another issuer may give the same ids to other
        people."""
        return str(self.app.settings["server_url"])

    def get_default_scope(self) -> list[str]:
        return ["openid"]

    def get_redirect_from_request_kwargs(self, request: HttpRequest) -> dict[str, Any]:
        """Linking and proving force a new sign-in, since others may have used this computer."""
        given = super().get_redirect_from_request_kwargs(request)
        is_afresh = given["process"] in (AuthProcess.CONNECT, PROVING)
        afresh = {"prompt": "login", "max_age": "0"} if is_afresh else {}
        return {**given, "scope": self.get_scope(), "auth_params": afresh}

    def extract_extra_data(self, data: object) -> dict[str, str]:
        return {provider_links.CLIENT_ID: self.app.client_id}

    def extract_common_fields(self, data: object) -> dict[str, str]:
        return {}

    def extract_email_addresses(self, data: object) -> list[object]:
        return []


def go_back(request: HttpRequest, next_url: str | None = None) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("mfa_index")
    return redirect(reverse("account_login", query={"next": next_url} if next_url else None))


def _reason(error: Exception) -> str:
    """allauth calls every fault of a token “Invalid id_token”."""
    return f"{error}: {error.__cause__}" if error.__cause__ else str(error)


def say_it_failed(request: HttpRequest, error: Exception | None) -> None:
    if error:
        logger.warning("Sign-in through the provider failed: %s", _reason(error))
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
                "oauth_pkce_enabled": True,
            },
        )
        return HostsProvider(request, app)

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        # A newcomer's sign-in waits in the session while they choose a name.
        sociallogin.state["at"] = time.time()

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: object) -> str:
        return reverse("mfa_index")

    def on_authentication_error(
        self, request: HttpRequest, provider: object, error: str, exception: Any, extra_context: Any
    ) -> None:
        if error != AuthError.CANCELLED:
            if said := client.error_name(request.GET.get("error", "")):
                exception = OAuth2Error(f"it answered {said}")
            say_it_failed(request, exception)
        raise ImmediateHttpResponse(go_back(request, extra_context.get("state", {}).get("next")))
