"""Whoever signs in keeps their seat and role, in every kind of room."""

import pytest

from games.boards.models import Board
from social.rooms.models import Seat
from tests.helpers import Person, ist, start_race
from tests.social.game_nights.night import Night


def you(room):
    return next(each for each in room["players"] if each["you"])


@pytest.mark.parametrize("adds_rounds", [False, True])
def test_a_winner_who_signs_in_mid_round_keeps_the_win_and_gets_no_second_board(
    owner, outsider, set_clock, adds_rounds
):
    night = Night(owner, set_clock)
    pupil, other = night.guests(2)
    night.begin()
    board = night.solve(pupil, 3)
    pupil.sign_in("outsider")
    assert pupil.get(f"/rooms/{night.room['id']}/").context["state"]["board"]["id"] == board["id"]
    assert pupil.act(night.room, "join").json()["board"]["id"] == board["id"]
    if adds_rounds:
        pupil.merge()
    night.solve(other, 4)
    assert night.table("name", "score")[0] == ("outsider", 3)
    night.begin("next")
    for each in pupil, other:
        night.solve(each)
    assert night.table("score") == [(5,), (6,)]


def test_a_guest_who_hosts_a_game_night_still_does(guest, outsider, set_clock):
    night = Night(guest, set_clock)
    night.guests(2)
    night.begin()
    guest.sign_in("outsider")
    assert you(night.order("end-round"))["name"] == "outsider"
    assert guest.get(f"{night.pages}/results.csv").status_code == 200


def test_a_racer_plays_on_from_the_same_row(guest, owner, outsider, set_clock):
    room = start_race(guest, owner)
    set_clock(ist(12, 12, 0, 3))
    guest.play_in(room, "1122")
    guest.sign_in("outsider")
    assert you(guest.see(room))["host"]
    assert guest.play_in(room, "1234")["status"] == "won"
    assert [each["name"] for each in owner.see(room)["players"]] == ["outsider", "owner"]


def test_a_visitor_to_a_shared_board_keeps_their_turn_and_their_rows(guest, owner, outsider):
    room = owner.send("/rooms", {"kind": "coop", "open_to_all": True, "style": "turns"}).json()
    Board.objects.update(secret="1234")
    guest.act(room, "join")
    for each in owner, guest, owner:
        each.play_in(room, "1122")
    guest.sign_in("outsider")
    guest.play_in(room, "3344")
    assert owner.see(room)["authors"] == ["owner", "outsider"] * 2


def test_a_place_in_the_queue_is_kept(guest, outsider):
    guest.send("/pairing")
    guest.sign_in("outsider")
    assert guest.read("/pairing")["status"] == "waiting"


def test_a_removed_guest_is_still_removed(owner, outsider):
    night = Night(owner)
    (rude,) = night.guests(1)
    night.remove(night.own(rude)["seat"])
    rude.sign_in("outsider")
    assert rude.act(night.room, "join").json()["error"] == "removed"


def test_an_account_that_is_there_already_keeps_one_seat_and_the_hosting(
    guest, outsider, set_clock
):
    night = Night(guest, set_clock, host_plays=True)
    other, _ = night.join(Person(), outsider)
    night.begin()
    guest.sign_in("outsider")
    assert night.own(guest) == night.own(outsider)
    assert night.own(guest)["host"]
    for each in guest, other:
        night.solve(each)
    assert guest.see(night.room)["party"]["stage"] == "between", "no empty seat holds it open"
    assert sum("outsider" in name for (name,) in night.table("name")) == 1


def test_an_account_that_had_left_takes_the_guests_seat(owner, outsider, set_clock):
    night = Night(owner, set_clock)
    night.join(outsider)
    outsider.act(night.room, "leave")
    pupil, _ = night.guests(2)
    night.begin()
    board = pupil.play_in(night.room, "1122")
    pupil.sign_in("outsider")
    assert pupil.see(night.room)["board"]["id"] == board["id"]


def test_an_account_that_the_host_has_blocked_leaves(owner, blocked):
    night = Night(owner)
    (pupil,) = night.guests(1)
    pupil.sign_in("blocked")
    assert pupil.act(night.room, "join").status_code == 403
    assert Seat.objects.taken().count() == 1


def test_the_next_pupil_at_a_computer_does_not_take_over_a_finished_night(
    guest, outsider, set_clock
):
    night = Night(guest, set_clock, rounds=1)
    night.guests(2)
    night.begin()
    night.order("end-round")
    night.wait(16 * 60)
    guest.sign_in("outsider")
    assert guest.get(f"{night.pages}/results.csv").status_code == 404
    guest.merge()
    assert guest.get(f"{night.pages}/results.csv").status_code == 200


def test_a_finished_night_keeps_the_guests_name_until_they_add_it(owner, outsider, set_clock):
    night = Night(owner, set_clock, rounds=1)
    pupil, other = night.guests(2)
    night.begin()
    night.solve(pupil)
    night.give_up(other)
    before, seat = night.table("name"), night.own(pupil)["seat"]
    pupil.sign_in("outsider")
    assert (night.table("name"), night.own(pupil)["seat"]) == (before, seat)
    assert "Add them" in pupil.get("/together/").text
    pupil.merge()
    assert night.table("name")[0] == ("outsider",)


def test_a_pupil_who_signs_in_elsewhere_is_pointed_back_to_the_round(owner, outsider, set_clock):
    night = Night(owner, set_clock)
    pupil, _ = night.guests(2)
    night.begin()
    assert "A round of your game night is on" in pupil.get(pupil.sign_in("outsider").url).text
