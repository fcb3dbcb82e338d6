import pytest

from moderation.actions import members
from social.game_nights import nights
from social.rooms import admission, presence, rooms
from social.rooms.models import Seat
from tests.helpers import PASSWORD, Person, member
from tests.social.game_nights.night import Night


def test_a_locked_room_keeps_its_players_and_takes_no_more(night):
    (inside,) = night.guests(1)
    night.set(locked=True)
    assert Person().act(night.room, "join").json()["error"] == "room_locked"
    night.join(inside)
    night.set(standings_hidden=True)
    assert night.set(locked=False).json()["party"]["standings_hidden"]
    night.guests(1)


def test_hidden_standings_reach_only_the_host(night):
    player, _ = night.guests(2)
    night.begin()
    night.set(standings_hidden=True)
    assert len(night.order("end-round")["standings"]) == 2
    assert player.see(night.room)["standings"] == []
    assert player.download()["game_nights"][0]["standing"] is None
    night.set(standings_hidden=False)
    assert len(player.see(night.room)["standings"]) == 2
    assert player.download()["game_nights"][0]["standing"]["score"] == 11


@pytest.mark.parametrize("had_left", [False, True])
def test_a_removed_player_leaves_the_standings_until_they_are_let_back_in(night, had_left):
    rude, other = night.guests(2)
    night.begin()
    night.solve(rude)
    night.solve(other, 3)
    seat = night.own(rude)["seat"]
    if had_left:
        rude.act(night.room, "leave")
    assert night.table("score") == [(2,), (3,)]
    assert night.remove(seat).json()["party"]["removed"][0]["seat"] == seat
    assert (night.table("score"), other.see(night.room)["party"]["removed"]) == ([(3,)], [])
    assert rude.act(night.room, "join").json()["error"] == "removed"
    night.order(f"seats/{seat}/readmit")
    night.join(rude)
    assert night.table("score") == [(2,), (3,)]


@pytest.mark.parametrize("host_plays", [True, False])
def test_hosting_passes_after_two_minutes_away_unless_it_is_a_big_screen(
    owner, set_clock, host_plays
):
    night = Night(owner, set_clock, host_plays=host_plays)
    _absent, present = night.guests(2)
    night.wait(500)
    presence.lose_from_room(night.own(owner)["seat"], night.room["id"])
    night.wait(119)
    assert not night.own(present)["host"]
    assert bool(present.see(night.room)["due_at"]) == host_plays
    night.wait(1)
    assert night.own(present)["host"] == host_plays


def test_when_a_big_screen_leaves_its_heir_plays_on(night):
    heir, _ = night.guests(2)
    night.begin()
    night.order("leave")
    heir.act(night.room, "end-round")
    assert heir.act(night.room, "next").json()["board"]["status"] == "playing"


def test_a_block_between_players_parts_nobody_and_one_with_the_host_does(night, blocked):
    one, two, three = map(member, ["one", "two", "three"])
    night.join(one, two)
    for name in "two", "three":
        one.send("/blocks", {"username": name})
    night.join(three)
    night.begin()
    assert blocked.act(night.room, "join").status_code == 403
    night.host.send("/blocks", {"username": "two"})
    seen = one.see(night.room)
    assert [each["name"] for each in seen["players"] if not each["left"]] == [
        "owner",
        "one",
        "three",
    ]
    assert seen["party"]["stage"] == "round"


def test_a_barred_or_erased_player_does_not_hold_up_the_round(night, moderator):
    barred, erased, left = night.join(*map(member, ["barred", "erased", "left"]))
    night.begin()
    night.solve(left)
    members.set_social_bar(moderator.user, barred.user, "Rude", barred=True)
    assert barred.act(night.room, "join").status_code == 403
    erased.post("/accounts/delete/", {"password": PASSWORD})
    assert night.table("name", "score") == [("left", 2), ("barred", 11), ("a former player", 11)]


def test_being_let_back_into_a_locked_room_gives_back_the_round(night):
    pupil, _ = night.guests(2)
    night.begin()
    board, seat = pupil.play_in(night.room, "1122"), night.own(pupil)["seat"]
    night.set(locked=True)
    night.remove(seat)
    assert pupil.guess(board, 2, "1234").json()["error"] == "removed"
    night.order(f"seats/{seat}/readmit")
    night.join(pupil)
    assert pupil.play(board, "1234")["status"] == "won"


def test_removing_the_last_one_playing_leaves_a_moment_to_undo_it_and_then_ends_the_round(night):
    slow, other = night.guests(2)
    night.begin()
    night.solve(other)
    seat = night.own(slow)["seat"]
    night.remove(seat)
    night.wait(19)
    night.order(f"seats/{seat}/readmit")
    night.wait(19)
    assert slow.act(night.room, "join").json()["board"]["status"] == "playing"
    night.remove(seat)
    night.wait(20)
    assert other.see(night.room)["party"]["stage"] == "between"


def test_those_who_have_come_and_gone_do_not_fill_the_room(night, monkeypatch):
    monkeypatch.setattr(admission, "MOST_SEATS", 5)
    monkeypatch.setattr(nights, "MOST_LINES", 7)
    solver, _ = night.guests(2)
    night.begin()
    night.solve(solver)
    night.order("end-round")
    solver.act(night.room, "leave")
    night.begin("next")
    for _ in range(12):
        night.guests(1)[0].act(night.room, "leave")
    assert Seat.objects.count() == 5
    assert not Seat.objects.filter(player=solver.session["guest"]).exists()
    night.join(solver)
    assert night.table("seat", "score")[0] == (night.own(solver)["seat"], 2)


def test_a_night_has_only_so_many_lines(night, monkeypatch):
    monkeypatch.setattr(nights, "MOST_LINES", 2)
    leaver, _ = night.guests(2)
    night.begin()
    leaver.act(night.room, "leave")
    assert Person().act(night.room, "join").json()["error"] == "room_full"
    night.join(leaver)


@pytest.mark.parametrize(("method", "act"), [("post", "join"), ("delete", "rematch")])
def test_an_act_that_changes_nothing_is_not_sent_to_the_room(night, method, act):
    (pupil,) = night.guests(1)
    version = pupil.see(night.room)["version"]
    answer = pupil.send(f"/rooms/{night.room['id']}/{act}", method=method)
    assert answer.json()["version"] == version


def test_going_in_and_out_is_limited(night, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rooms.ENTRIES, "per_second", 0)  # A slow machine must earn no extra turn.
    pupil = Person()
    for _ in range(rooms.ENTRIES.burst):
        night.join(pupil)
        pupil.act(night.room, "leave")
    assert pupil.act(night.room, "join").status_code == 429
