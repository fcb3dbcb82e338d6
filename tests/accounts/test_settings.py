import pytest

DEFAULTS = {"symbols": True, "theme": "system", "placing": "fill", "timer": False}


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
