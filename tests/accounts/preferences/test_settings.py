import pytest

from accounts.models import Player

DEFAULTS = {
    "symbols": True,
    "theme": "system",
    "placing": "fill",
    "timer": False,
    "sound": False,
    "vibration": False,
    "language": "auto",
}


def test_a_change_keeps_the_other_settings(guest):
    guest.send("/settings", {"theme": "dark"}, "patch")
    guest.send("/settings", {"symbols": False}, "patch")
    assert guest.read("/settings") == DEFAULTS | {"theme": "dark", "symbols": False}


@pytest.mark.parametrize("body", [{"theme": "pink"}, {"volume": 3}, {"timer": None}])
def test_a_bad_setting_changes_nothing(guest, body):
    assert guest.send("/settings", body, "patch").status_code == 422
    assert guest.read("/settings") == DEFAULTS


def test_a_mangled_cookie_gives_the_defaults(guest):
    guest.cookies["settings"] = "theme=<script>"
    assert guest.read("/settings") == DEFAULTS


def test_a_guests_two_changes_at_once_are_both_kept(guest):
    tabs = guest.twin(), guest.twin()
    for tab, change in zip(tabs, [{"theme": "dark"}, {"timer": True}], strict=True):
        guest.cookies.update(tab.send("/settings", change, "patch").cookies)
    assert guest.read("/settings") == DEFAULTS | {"theme": "dark", "timer": True}


def test_the_single_cookie_of_older_browsers_still_opens(guest):
    guest.cookies["settings"] = "symbols=False&theme=dark&placing=pick&timer=False"
    guest.send("/settings", {"theme": "light"}, "patch")
    assert guest.read("/settings") == DEFAULTS | {
        "symbols": False,
        "theme": "light",
        "placing": "pick",
    }


def test_settings_from_a_later_release_are_passed_over_and_kept(owner):
    Player.objects.update(preferences={"theme": "sepia", "scent": True, "timer": True})
    assert owner.get("/").status_code == 200
    changed = owner.send("/settings", {"symbols": False}, "patch").json()
    assert changed == DEFAULTS | {"timer": True, "symbols": False}
    assert Player.objects.get().preferences["scent"] is True


@pytest.mark.parametrize("role", ["guest", "owner"])
def test_a_page_is_drawn_with_changes_that_are_still_on_their_way(request, role):
    person = request.getfixturevalue(role)
    person.send("/settings", {"language": "hi", "theme": "light"}, method="patch")
    person.cookies["unsaved-settings"] = "theme=dark&language=auto&timer=true&sound=loud"
    page = person.get("/help/").text
    assert all(part in page for part in ['lang="en-gb"', 'theme="dark"', 'timer="on"'])
