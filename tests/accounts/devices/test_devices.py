from importlib import import_module

import pytest
from allauth.usersessions.models import UserSession
from django.apps import apps
from django.contrib.sessions.models import Session

from accounts import devices
from accounts.tasks import purge_idle_guests
from tests.helpers import PASSWORD, Person, ist

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36"


@pytest.fixture
def phone(willow):
    phone = Person(headers={"User-Agent": ANDROID})
    phone.win()
    phone.sign_in("willow")
    return phone


def is_in(person):
    return person.get("/accounts/devices/").status_code == 200


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        (ANDROID, "Chrome, Android"),
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 17 like Mac OS X) Safari/604.1", "Safari, iPhone"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/120.0 Safari/537.36 Edg/120.0", "Edge, Windows"),
        ("<script>", ""),
    ],
)
def test_a_device_is_named_by_its_browser_and_system(agent, name):
    assert devices.device_name(agent) == name


def test_the_list_dates_each_device_and_keeps_no_address(willow, phone, set_clock):
    set_clock(ist(14, 12))
    phone.get("/")
    set_clock(ist(16, 12))
    page = willow.get("/accounts/devices/").text
    assert page.index("this device") < page.index("Chrome, Android") < page.index("used 14 Mar")
    assert set(UserSession.objects.values_list("ip", flat=True)) == {"::"}
    assert phone.session.session_key not in page + str(willow.download())


def test_only_its_member_signs_a_device_out_and_its_guest_comes_back(willow, phone, outsider):
    path = f"/accounts/devices/{UserSession.objects.get(user_agent=ANDROID).pk}/sign-out/"
    outsider.post(path)
    assert is_in(phone)
    for _ in range(2):
        assert "That device is signed out" in willow.post(path, follow=True).text
    assert (is_in(willow), is_in(phone)) == (True, False)
    assert len(phone.download()["rounds"]) == 1


def test_signing_out_the_others_reaches_sessions_from_before_the_list(willow, phone, guest, owner):
    guest.win()
    UserSession.objects.all().delete()
    import_module("accounts.migrations.0012_earlier_devices").list_earlier_sessions(apps, None)
    assert is_in(phone)
    willow.post("/accounts/devices/sign-out/")
    assert (is_in(willow), is_in(phone), is_in(owner)) == (True, False, True)


def test_a_new_password_leaves_one_device(willow, phone):
    new = dict.fromkeys(["password1", "password2"], "another long secret")
    willow.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    page = willow.get("/accounts/devices/").text
    assert "this device" in page
    assert "Android" not in page


def test_ended_sessions_are_forgotten_and_erasure_ends_the_rest(willow, phone):
    (other := Person()).sign_in("willow")
    other.post("/accounts/logout/")
    purge_idle_guests()
    assert UserSession.objects.count() == 2
    willow.post("/accounts/delete/", {"password": PASSWORD})
    assert not any("_auth_user_id" in each.get_decoded() for each in Session.objects.all())
