import re
from io import StringIO

import pytest
from django.contrib import admin
from django.core.management import CommandError, call_command
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from accounts.models import User
from tests.accounts.mfa.gadgets import SECOND_STEP, App, Passkey, recovery_codes_on
from tests.helpers import PASSWORD, Person


@pytest.fixture
def host(willow, settings):
    settings.HTTPS = True
    User.objects.update(is_staff=True, is_superuser=True)
    return willow


def admin_paths(resolver=None, prefix="/"):
    for entry in (resolver or get_resolver()).url_patterns:
        shape = normalize(entry.pattern.regex.pattern)[0][0]
        path = prefix + re.sub(r"%\(\w+\)s", "1", shape.replace("%(app_label)s", "accounts"))
        if hasattr(entry, "url_patterns"):
            yield from admin_paths(entry, path)
        elif path.startswith("/admin/"):
            yield path


def ends_of_every_admin_page(person):
    paths = set(admin_paths()) - {"/admin/password_change/"}  # It only leads to the site's own.
    assert len(paths) > 40
    ends = set()
    for path in paths:
        for answer in person.get(path), person.post(path):
            while answer.status_code == 302 and answer.url.startswith("/admin/"):
                answer = person.get(answer.url)
            ends.add(answer.get("Location", path).partition("?")[0])
    return ends


def test_no_admin_page_opens_for_staff_with_no_second_factor(host):
    assert ends_of_every_admin_page(host) == {"/accounts/security/"}
    assert "Moderators need a passkey" in host.get("/admin/", follow=True).text
    assert host.win()["status"] == "won"


def test_no_admin_page_opens_in_a_session_that_has_not_shown_it(host, guest):
    guest.sign_in("willow")
    passkey = Passkey(host)
    assert ends_of_every_admin_page(guest) == {"/accounts/reauthenticate/passkey/"}
    asked = guest.get("/admin/accounts/user/", follow=True).redirect_chain[-1][0]
    assert passkey.use_at(guest, asked).request["PATH_INFO"] == "/admin/accounts/user/"


@pytest.mark.parametrize("factor", [Passkey, App])
def test_staff_from_before_are_led_to_enrol_and_let_in(moderator, settings, factor):
    settings.HTTPS = True
    assert "Add a passkey" in moderator.get("/admin/", follow=True).text
    moderator.post("/accounts/reauthenticate/", {"password": PASSWORD})
    factor(moderator)
    assert moderator.get("/admin/").status_code == 200


def test_a_password_alone_no_longer_signs_staff_in(host, guest):
    passkey = Passkey(host)
    codes = recovery_codes_on(host.get(passkey.added.url))
    assert guest.sign_in("willow").url == SECOND_STEP
    assert guest.get("/admin/").status_code == 302
    guest.post(SECOND_STEP, {"code": codes[0]})
    passkey.sign_in(other := Person())
    assert [person.get("/admin/").status_code for person in (guest, other)] == [200, 200]


def test_removing_the_last_factor_closes_the_admin(host):
    App(host)
    host.post("/accounts/security/app/remove/")
    assert host.get("/admin/").status_code == 302


def test_a_site_at_home_asks_for_none(moderator):
    assert moderator.get("/admin/").status_code == 200


def test_the_admin_has_no_page_for_factors_devices_or_links():
    labels = {model._meta.app_label for model in admin.site._registry}
    assert not labels & {"mfa", "usersessions", "socialaccount"}


def test_the_command_rescues_a_host_who_has_lost_everything(host, guest):
    App(host)
    passkey = Passkey(host)
    for _ in range(5):
        guest.sign_in("willow", "a wrong guess")
    with pytest.raises(CommandError, match="no player with that name"):
        call_command("reset_second_factor", "nobody")
    call_command("reset_second_factor", " @Willow", stdout=StringIO())
    assert host.get("/accounts/security/").status_code == 302
    assert "did not work" in passkey.sign_in(Person()).text
    assert guest.sign_in("willow").url == "/"
    App(guest)
    assert guest.get("/admin/").status_code == 200
