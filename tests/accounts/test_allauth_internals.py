"""Each private part of allauth that the site uses still does what the site needs."""

import time

import jwt
import pytest
from allauth.account.authentication import get_authentication_records
from allauth.core.context import request_context
from allauth.mfa.adapter import get_adapter
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialLogin
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from django.contrib.messages.storage.cookie import CookieStorage

from accounts import allauth_internals as internals
from accounts.oidc import adapter, client
from hosting.service_settings import Provider

ISSUER = "https://id.example.com"


@pytest.fixture
def visit(rf, owner, settings):
    settings.OIDC = Provider("School", ISSUER, "site", "secret")
    request = rf.post("/", headers={"Host": "localhost"})
    request.user, request.session = owner.user, owner.session
    request._messages = CookieStorage(request)
    with request_context(request):
        yield request


def test_a_recorded_authentication_is_the_latest_that_allauth_reports(visit):
    internals.record_authentication(visit, visit.user, "provider", at=123)
    latest = get_authentication_records(visit, visit.user)[-1]
    assert (latest["method"], latest["at"]) == ("provider", 123)


def test_a_passkey_is_kept_on_the_device_under_the_sites_and_the_members_names(visit):
    options = internals.begin_passkey_registration(visit.user)["publicKey"]
    assert options["authenticatorSelection"]["residentKey"] == "required"
    assert (options["rp"]["name"], options["user"]["name"]) == ("Code Breaker", "owner")


def test_an_authenticator_app_shows_the_sites_and_the_members_names(visit):
    mfa = get_adapter()
    assert (mfa.get_totp_issuer(), mfa.get_totp_label(visit.user)) == ("Code Breaker", "owner")


def test_a_used_recovery_code_is_not_counted_as_left(visit):
    codes = RecoveryCodes.activate(visit.user)
    codes.validate_code(codes.get_unused_codes()[3])
    assert internals.recovery_codes_left(codes.instance) == len(codes.get_unused_codes()) == 9


def test_a_link_to_the_provider_can_be_disconnected(visit):
    internals.record_authentication(visit, visit.user, "password")
    internals.disconnect(visit, SocialAccount.objects.create(user=visit.user, provider=ISSUER))
    assert not SocialAccount.objects.exists()


def test_a_pending_sign_up_is_found_until_it_is_cleared(visit):
    provider = adapter.ProviderAdapter().get_provider(visit, adapter.SLUG)
    login = SocialLogin(visit.user, SocialAccount(provider=ISSUER, uid="7"), provider=provider)
    visit.session["socialaccount_sociallogin"] = login.serialize()
    assert internals.get_pending_signup(visit).account.uid == "7"
    internals.clear_pending_signup(visit)
    assert internals.get_pending_signup(visit) is None


@pytest.mark.parametrize("fault", [{"iss": "https://other.example"}, {"aud": "other"}, {"exp": 1}])
def test_an_id_token_is_checked_as_it_is_decoded(visit, monkeypatch, fault):
    monkeypatch.setattr(client, "description", lambda: {"issuer": ISSUER})
    protocol, app = adapter.Protocol(visit, adapter.SLUG), SocialApp(client_id="site")
    protocol.did_fetch_access_token = True
    claims = {"iss": ISSUER, "aud": "site", "sub": "7", "exp": time.time() + 10**8}
    sound, faulty = (jwt.encode(each, "k" * 32) for each in (claims, claims | fault))
    assert internals.decode_id_token(protocol, app, sound)["sub"] == "7"
    with pytest.raises(OAuth2Error):
        internals.decode_id_token(protocol, app, faulty)
