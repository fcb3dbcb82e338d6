"""Set SCREENSHOTS to a folder to keep a picture of each step."""

import os
from pathlib import Path

import pytest
from allauth.socialaccount.models import SocialAccount

from games.boards.models import Guess
from tests.accounts.mfa.gadgets import code_for
from tests.accounts.oidc.provider import running
from tests.browser.tab import DESKTOP, PHONE
from tests.helpers import PASSWORD, Server, member
from tests.release.site import real_time

FINGERPRINT_READER = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def check(tab, name):
    """Checks a page that appears only part-way through a flow, so test_every_page misses it."""
    tab.page.wait_for_load_state()
    assert tab.flaws() == []
    if folder := os.environ.get("SCREENSHOTS"):
        for size, scheme in (DESKTOP, "dark"), (PHONE, "light"):
            tab.page.set_viewport_size(size)
            tab.page.emulate_media(color_scheme=scheme)
            tab.page.screenshot(path=Path(folder, f"{name}-{scheme}.png"), full_page=True)


def test_a_passkey_is_made_and_used_and_a_code_is_a_second_step(new_tab, server):
    tab = new_tab(base_url=f"http://localhost:{server.port}")
    device = tab.page.context.new_cdp_session(tab.page)
    device.send("WebAuthn.enable")
    reader = device.send("WebAuthn.addVirtualAuthenticator", {"options": FINGERPRINT_READER})

    tab.sign_up("willow").visit("/settings/").link("Ways to sign in").click()
    check(tab, "no-ways")
    tab.link("Add a passkey").click()
    check(tab, "add-passkey")
    tab.button("Make my passkey").dblclick()
    tab.expect_text("Your passkey is ready")
    tab.link("Add a passkey").click()
    tab.button("Make my passkey").click()
    tab.expect_text("This device already has your passkey")
    assert len(device.send("WebAuthn.getCredentials", reader)["credentials"]) == 1

    tab.visit("/accounts/security/").link("Set up an app").click()
    check(tab, "add-app")
    key = tab.page.locator(".secret").inner_text()
    tab.page.get_by_label("Code", exact=True).fill(code_for(key, real_time()))
    tab.button("Use this app").click()
    tab.expect_text("Write these down")
    check(tab, "recovery-codes")
    tab.link("I have kept them").click()
    check(tab, "all-ways")

    tab.sign_out()
    tab.visit("/").guess("1122")
    tab.visit("/accounts/login/")
    device.send("WebAuthn.setUserVerified", reader | {"isUserVerified": False})
    tab.button("Use a passkey").click()
    tab.expect_text("Your device did not give a passkey")
    check(tab, "sign-in")
    device.send("WebAuthn.setUserVerified", reader | {"isUserVerified": True})
    tab.button("Use a passkey").click()
    tab.arrives_as("willow").expect_text("Add the rounds played as a guest")
    tab.visit("/accounts/reauthenticate/passkey/?next=/accounts/password/change/")
    check(tab, "prove")
    tab.button("Use a passkey").click()
    tab.expect_text("Change your password")

    # At a bare address, as on a home network, there are no passkeys.
    other = new_tab().visit("/accounts/login/")
    other.page.get_by_label("Username or e-mail").fill("willow")
    other.page.get_by_label("Password").fill(PASSWORD)
    other.button("Sign in").click()
    other.expect_text("Passkeys do not work in this browser")
    check(other, "second-step")
    other.page.get_by_label("Code").fill(code_for(key, real_time() + 30))
    other.button("Sign in").click()
    other.arrives_as("willow").visit("/accounts/devices/")
    check(other, "devices")
    other.button("Sign out").click()
    other.expect_text("That device is signed out")
    assert "/accounts/login/" in tab.visit("/accounts/devices/").page.url


@pytest.fixture
def site_with_a_provider(server, clock_file):
    with running() as provider:
        provider.clock = real_time
        with Server(clock_file, CODEBREAKER_OIDC_NAME="Hill School", **provider.variables) as site:
            yield site


def test_a_provider_signs_a_guest_up_and_in(new_tab, site_with_a_provider):
    tab = new_tab(base_url=f"http://localhost:{site_with_a_provider.port}")
    SocialAccount.objects.create(user=member("early").user, provider="an earlier issuer", uid="1")
    tab.visit("/").guess("1122")
    tab.visit("/accounts/login/")
    check(tab, "provider-sign-in")
    tab.button("Continue with Hill School").click()
    tab.expect_text("Choose a name")
    check(tab, "provider-name")
    tab.page.get_by_label("Username").fill("pupil")
    tab.page.get_by_label("I have never had an account here").check()
    tab.button("Create my account").click()
    tab.arrives_as("pupil").visit("/accounts/security/")
    check(tab, "provider-linked")
    assert Guess.objects.get().board.player.user.username == "pupil"

    tab.visit("/accounts/reauthenticate/again/?next=/accounts/password/set/")
    check(tab, "provider-again")
    tab.button("Continue with Hill School").click()
    tab.expect_text("Choose a password")
    check(tab, "provider-password")
