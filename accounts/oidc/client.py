"""The site's two requests to the provider: for its description, and for an ID token."""

import hashlib
import re
from typing import Any
from urllib.parse import quote, urlsplit

import requests
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from django.conf import settings
from django.core.cache import cache

DISCOVERY = "/.well-known/openid-configuration"
REFUSED_CLIENT = "invalid_client", "unauthorized_client", "invalid_request"
BASIC, POST = "client_secret_basic", "client_secret_post"
TIMEOUT_SECONDS, KEPT_SECONDS = 5, 15 * 60


def description() -> dict[str, Any]:
    """Returns the discovery document. It is cached, so a class does not fetch it one by one."""
    return dict(cache.get_or_set(_cache_key("description"), _discover, KEPT_SECONDS) or {})


def _discover() -> dict[str, Any]:
    provider = settings.OIDC
    assert provider
    reply = requests.get(provider.issuer + DISCOVERY, timeout=TIMEOUT_SECONDS)
    reply.raise_for_status()
    about = _fields_of(reply)
    if str(issuer := about.get("issuer")).rstrip("/") != provider.issuer:
        raise OAuth2Error(
            f"it calls itself {issuer!r:.200}, but CODEBREAKER_OIDC_ISSUER is {provider.issuer}"
        )
    schemes = "https://", f"{urlsplit(provider.issuer).scheme}://"
    for name in "authorization_endpoint", "token_endpoint":
        if not re.fullmatch(r"[!-~]+", url := str(about.get(name))) or not url.startswith(schemes):
            raise OAuth2Error(f"its {name} is not an https:// address")
    return about


def id_token(grant: dict[str, str]) -> str:
    """Exchanges a code. Providers take the secret in one of two ways, so both are tried."""
    about, key = description(), _cache_key("method")
    listed = about.get("token_endpoint_auth_methods_supported")
    first = cache.get(key) or (POST if isinstance(listed, list) and POST in listed else BASIC)
    for method in first, BASIC if first == POST else POST:
        reply = _send(about["token_endpoint"], method, grant)
        fields = _fields_of(reply)
        error = error_name(fields.get("error"))
        if reply.status_code != 401 and error not in REFUSED_CLIENT:
            break
    # No message quotes the reply, which may hold tokens.
    if not reply.ok:
        raise OAuth2Error(f"its token endpoint answered {reply.status_code} {error}")
    for name in "access_token", "id_token":
        if not isinstance(fields.get(name), str):
            raise OAuth2Error(f"its reply has no {name}")
    if method != first:
        cache.set(key, method, KEPT_SECONDS)
    return str(fields["id_token"])


def error_name(said: object) -> str:
    return str(said) if re.fullmatch(r"[a-z_]{1,40}", str(said)) else ""


def _send(url: str, method: str, grant: dict[str, str]) -> requests.Response:
    provider = settings.OIDC
    assert provider
    if method == POST:
        client = {"client_id": provider.client_id, "client_secret": provider.secret}
        return requests.post(url, grant | client, timeout=TIMEOUT_SECONDS)
    # RFC 6749, section 2.3.1, requires both to be URL-encoded first.
    auth = quote(provider.client_id, safe=""), quote(provider.secret, safe="")
    return requests.post(url, grant, auth=auth, timeout=TIMEOUT_SECONDS)


def _fields_of(reply: requests.Response) -> dict[str, Any]:
    try:
        fields = reply.json()
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}


def _cache_key(what: str) -> str:
    return f"provider-{what}:{hashlib.sha256(repr(settings.OIDC).encode()).hexdigest()}"
