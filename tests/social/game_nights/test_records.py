"""A game night's results are a record, which outlasts its seats, its room and its players."""

import pytest

from accounts import lifecycle
from accounts.models import Player
from social.game_nights import models, nights
from social.rooms import presence, upkeep
from social.rooms.models import Room
from tests.helpers import PASSWORD, Person, ist, member
from tests.social.game_nights.night import Night


@pytest.fixture
def night(owner, set_clock):
    return Night(owner, set_clock, rounds=1)


def play_out(night, *players, begin="start"):
    """They finish in the order given."""
    night.begin(begin)
    for guesses, player in enumerate(players, 2):
        night.solve(player, guesses)


def sheet(person, pages):
    answer = person.get(f"{pages}/results.csv")
    assert answer.status_code == 200
    return answer.content.decode("utf-8-sig")


def past_nights(person):
    return [f"/game-night/{each.pk}" for each in person.get("/together/").context["nights"]]


def test_a_deleted_winner_keeps_first_place_as_a_former_player(night):
    winner, second = night.join(member("winner"), member("second"))
    play_out(night, winner, second)
    before = sheet(night.host, night.pages)
    winner.post("/accounts/delete/", {"password": PASSWORD})
    assert night.table("rank", "name", "former") == [
        (1, "a former player", True),
        (2, "second", False),
    ]
    assert sheet(night.host, night.pages) == before.replace("winner", "a former player")
    rows = night.host.get(f"{night.pages}/rounds/1/").text
    assert "a former player" in rows
    assert "winner" not in rows


def test_a_namesake_keeps_their_number_when_the_first_of_that_name_goes(night):
    first, second = Person(), Person()
    for each in first, second:
        each.open()
    Player.objects.guests().update(guest_name="Brave Fox")
    play_out(night, *night.join(first, second))
    first.sign_up("asha")
    assert night.table("name") == [("asha",), ("Brave Fox 2",)]
    assert night.own(second)["name"] == "Brave Fox 2"


def test_playing_again_and_the_rooms_end_keep_every_night_for_host_and_players(night, set_clock):
    one, two = night.join(member("one"), member("two"))
    play_out(night, one, two)
    first = sheet(night.host, night.pages)
    play_out(night, two, one, begin="rematch")
    second = sheet(night.host, night.pages)
    night.order("close")
    set_clock(ist(20, 13))
    upkeep.clear_dead_rooms()
    assert not Room.objects.exists()

    kept = past_nights(night.host)
    assert [sheet(night.host, each) for each in kept] == [second, first]
    assert sheet(night.host, night.pages) == second, "the room's own address still leads there"
    assert past_nights(one) == kept
    seen = one.get(f"{kept[1]}/results/")
    assert [each.name for each in seen.context["standings"]] == ["one", "two"]
    assert [each["standing"]["rank"] for each in one.download()["game_nights"]] == [1, 2]
    assert one.get(f"{kept[1]}/results.csv").status_code == 403
    assert Person().get(f"{kept[1]}/results/").status_code == 404
    board = two.user.player.boards.first()
    assert night.host.get(f"/stats/rounds/{board.pk}/").status_code == 200
    assert one.get(f"/stats/rounds/{board.pk}/").status_code == 404


def test_hosting_stays_put_once_the_night_is_over(owner, set_clock):
    night = Night(owner, set_clock, rounds=1, host_plays=True)
    (pupil,) = night.guests(1)
    play_out(night, pupil, owner)
    presence.lose_from_room(night.own(owner)["seat"], night.room["id"])
    night.wait(600)
    assert [night.own(pupil)["host"] for _ in range(2)] == [False, False]


def test_a_host_who_leaves_afterwards_keeps_the_results_and_their_heir_gains_none(night):
    heir, other = night.guests(2)
    night.set(standings_hidden=True)
    play_out(night, heir, other)
    board = other.see(night.room)["board"]
    heir.see(night.room)
    night.order("leave")
    heir = heir if night.own(heir)["host"] else other
    assert "Cracked" in sheet(night.host, night.pages)
    heir.send(f"/rooms/{night.room['id']}/party", {"standings_hidden": False}, "patch")
    assert heir.see(night.room)["standings"] == []
    assert heir.get(f"{night.pages}/results/").context["standings"] == []
    assert heir.get(f"{night.pages}/results.csv").status_code == 403
    assert heir is other or heir.get(f"/stats/rounds/{board['id']}/").status_code == 404


def test_whoever_hosted_part_of_a_night_has_its_results(night):
    heir, other = night.guests(2)
    night.begin()
    night.order("leave")
    for each in heir, other:
        night.solve(each)
    assert sheet(night.host, night.pages) == sheet(heir, night.pages)


def test_a_removal_after_the_end_changes_no_place(night):
    winner, second = night.guests(2)
    play_out(night, winner, second)
    before = night.table("rank", "name")
    night.remove(night.own(winner)["seat"])
    assert night.table("rank", "name") == before


def test_a_player_removed_from_the_standings_cannot_read_them(night):
    rude, _ = night.guests(2)
    night.begin()
    night.remove(night.own(rude)["seat"])
    night.order("end-round")
    assert (past_nights(rude), rude.get(f"{night.pages}/results/").status_code) == ([], 404)


def test_the_hosts_view_of_a_review_names_the_player(night):
    pupil, other = night.join(member("priya"), member("omar"))
    play_out(night, pupil, other)
    review = f"/stats/rounds/{pupil.see(night.room)['board']['id']}/"
    hosts, own = night.host.get(review).text, pupil.get(review).text
    assert "priya" in hosts
    assert "as you do" in own
    assert "as you do" not in hosts


def test_a_night_goes_when_nobody_has_it_any_more(guest, set_clock):
    night = Night(guest, set_clock, rounds=1)
    stays, _ = players = night.join(member("stays"), Person())
    play_out(night, *players)
    Player.objects.guests().update(guest_expires_at=ist(1, 0))
    lifecycle.purge_idle_guests()
    nights.delete_orphaned()
    assert len(stays.get(f"{night.pages}/results/").context["standings"]) == 2
    stays.post("/accounts/delete/", {"password": PASSWORD})
    nights.delete_orphaned()
    assert not models.Night.objects.exists()


def test_nights_are_told_apart_by_when_they_began(night):
    play_out(night, *night.guests(2))
    for page in "/together/", "/game-night/", f"{night.pages}/results/":
        assert "12:00 India time" in night.host.get(page).text
