import copy

from accounts import lifecycle
from accounts.models import Player
from games.boards.models import Board
from tests.helpers import start_race

PAGE = {"accept": "text/html"}


def test_a_forgotten_guest_leaves_nothing_for_the_next_person(guest, owner):
    guest.get("/", headers=PAGE)
    guest.win("daily")
    guest.send("/settings", {"theme": "dark"}, "patch")
    race = start_race(owner, guest)
    browser, stale = guest.cookies["browser"].value, guest.twin()
    stale.cookies = copy.deepcopy(guest.cookies)

    assert guest.post("/accounts/forget/").url == "/"
    assert not Player.objects.guests().exists()
    assert Board.objects.exclude(player__user=owner.user).count() == 0
    assert guest.cookies["browser"].value != browser
    assert guest.read("/settings")["theme"] == "system"
    assert guest.read("/table?mode=daily")["board"] is None
    assert owner.see(race)["status"] == "playing"
    # The answer may have been lost, so the old cookies come again.
    assert stale.post("/accounts/forget/").url == "/"


def test_a_member_is_not_forgotten(guest):
    guest.win()
    player = Player.objects.get()
    guest.sign_up("asha")
    assert guest.post("/accounts/forget/").url == "/settings/"
    lifecycle.delete_guest(player)  # As if they had signed up while that request ran.
    assert guest.read("/stats")["played"] == 1
