from datetime import timedelta

import pytest

from accounts.models import Player
from accounts.tasks import purge_idle_guests
from games.boards.models import Board, Guess, Result
from tests.helpers import Person, ist


@pytest.mark.parametrize("path", ["/", "/play/", "/api/stats", "/api/table?mode=daily"])
def test_looking_makes_no_player_and_no_session(guest, path):
    assert guest.get(path).status_code == 200
    assert not Player.objects.exists()
    assert "sessionid" not in guest.cookies


def test_a_guest_idle_past_180_days_is_purged_with_their_rounds(guest, set_clock):
    guest.win()
    set_clock(ist(12, 12) + timedelta(days=180))
    purge_idle_guests()
    assert Player.objects.count() == 1
    set_clock(ist(12, 12) + timedelta(days=182))
    purge_idle_guests()
    assert [model.objects.count() for model in (Player, Board, Guess, Result)] == [0] * 4


def test_each_visit_renews_the_cookie_and_the_guest(guest, set_clock):
    guest.win()
    for days in 170, 340:
        set_clock(ist(12, 12) + timedelta(days=days))
        purge_idle_guests()
        assert guest.get("/help/").cookies["sessionid"]["max-age"] >= 180 * 24 * 3600
    assert guest.read("/stats")["won"] == 1


def test_a_dead_cookie_starts_a_new_guest(db):
    person = Person()
    person.cookies["sessionid"] = "x" * 32
    assert person.win()["status"] == "won"


def test_a_browser_whose_guest_awaits_the_purge_gets_a_new_one(guest, set_clock):
    guest.win()
    set_clock(ist(12, 12) + timedelta(days=200))
    guest.win()
    assert guest.read("/stats")["played"] == 1
