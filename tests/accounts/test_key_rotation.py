"""A new SECRET_KEY, with the old one in SECRET_KEY_FALLBACKS, costs nobody anything."""

import pytest
from django.core.management import call_command

from accounts.socket_sessions import socket_sessions
from tests.accounts.mfa.gadgets import SECOND_STEP, App
from tests.helpers import Person, ist


@pytest.fixture(params=["old key kept", "old key retired"])
def rotate(request, settings):
    def rotate():
        settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "a new key", [settings.SECRET_KEY]
        if request.param == "old key retired":
            call_command("migrate", verbosity=0)
            settings.SECRET_KEY_FALLBACKS = []

    return rotate


def test_a_guest_keeps_their_rounds_and_is_tied_to_their_browser_again(guest, rotate, set_clock):
    guest.win()
    rotate()
    set_clock(ist(13, 12))
    assert len(guest.download()["rounds"]) == 1
    del guest.cookies["sessionid"]
    assert len(guest.download()["rounds"]) == 1


def test_the_old_key_finds_a_guest_whose_session_is_lost(guest, settings):
    guest.win()
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "a new key", [settings.SECRET_KEY]
    del guest.cookies["sessionid"]
    assert len(guest.download()["rounds"]) == 1


def test_a_members_devices_and_sockets_stay_signed_in_and_can_be_signed_out(willow, guest, rotate):
    guest.sign_in("willow")
    key = guest.cookies["sessionid"].value
    rotate()
    assert socket_sessions([key])[key].user_id == willow.user.pk
    for person in willow, guest:
        assert person.get("/accounts/devices/").status_code == 200
    willow.post("/accounts/devices/sign-out/")
    assert guest.get("/accounts/devices/").status_code == 302


def test_a_session_that_a_new_password_ended_stays_ended(willow, rotate):
    willow.user.set_password("another long secret")
    willow.user.save()
    rotate()
    assert willow.get("/accounts/devices/").status_code == 302


def test_codes_go_on_working(willow, rotate):
    app = App(willow)
    rotate()
    for code in app.code(), app.recovery_codes[0]:
        (person := Person()).sign_in("willow")
        assert person.post(SECOND_STEP, {"code": code}).url == "/"
