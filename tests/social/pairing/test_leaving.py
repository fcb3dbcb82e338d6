"""A quick race ends as its page says, whoever leaves it and however."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.boards.models import Board
from leaderboards import ratings
from leaderboards.models import RatedRace, Rating
from social.races.models import Matchup
from social.rooms import presence, upkeep
from social.rooms.models import Seat
from tests.helpers import PASSWORD, Person, ist, on_one_line
from tests.social.pairing.quick_race import ask, pair, rating_of


@pytest.fixture
def wait(set_clock):
    """Lets seconds pass, while those given keep the race open."""

    def let_pass(seconds, room=None, *watchers):
        for step in [10] * (seconds // 10) + [seconds % 10]:
            set_clock(timezone.now() + timedelta(seconds=step))
            for watcher in watchers:
                watcher.see(room)

    return let_pass


def close_tab(person, room, was_cut_off=False):
    seat = Seat.objects.get(room=room["id"], player__user=person.user)
    presence.lose_from_room(seat.pk, room["id"], was_cut_off)


def ending(person, room):
    """As this player is told it: the outcome, the reason, and who walked out how."""
    seen = person.see(room)
    names = {each["seat"]: each["name"] for each in seen["players"]}
    walkout = seen["walkout"] or {"seat": None, "how": None}
    return seen["outcome"], seen["reason"], names.get(walkout["seat"]), walkout["how"]


UNDECIDED = (None, None, None, None)


def test_leaving_before_any_guess_voids_the_race_and_says_who_left(race, owner, outsider):
    owner.act(race, "leave")
    assert ending(outsider, race) == (None, "void", "owner", "left")
    assert not RatedRace.objects.exists()


def test_thirty_seconds_away_before_any_guess_voids_it(race, owner, outsider, wait):
    close_tab(owner, race)
    wait(29, race, outsider)
    assert outsider.see(race)["rival_away"] == {"until": "2031-03-12T06:30:34Z", "voids": True}
    wait(1)
    assert ending(outsider, race) == (None, "void", "owner", "away")


@pytest.mark.parametrize("rows", [[], ["5555"], ["1234"]])
def test_a_race_that_one_never_opened_is_void_whatever_the_other_guessed(
    owner, outsider, wait, rows
):
    room = pair(owner, outsider)
    wait(4)
    assert owner.read("/pairing")["status"] == "paired", "being told of it is not opening it"
    outsider.play_in(room, *rows)
    wait(10)
    assert ending(outsider, room) == UNDECIDED
    wait(1)
    assert ending(owner, room) == ending(outsider, room) == (None, "void", "owner", "never_came")
    assert not RatedRace.objects.exists()
    assert ask(outsider)["status"] == "waiting"


@pytest.mark.parametrize("quitter", [0, 1])
@pytest.mark.parametrize("how", ["leaves", "gives up", "blocks"])
def test_walking_out_after_a_guess_is_a_loss_at_once_that_both_are_shown(
    race, owner, outsider, quitter, how
):
    loser, winner = [owner, outsider][quitter], [outsider, owner][quitter]
    winner.play_in(race, "5555")
    if how == "gives up":
        loser.give_up(loser.see(race)["board"])
        assert loser.see(race)["rating"]["after"] == rating_of(loser)
    else:
        if how == "leaves":
            loser.act(race, "leave")
        else:
            loser.send("/blocks", {"username": winner.user.username})
        told = f"You lost your last quick race. <br>Provisional rating {rating_of(loser)} <br>"
        assert told in on_one_line(loser.get("/together/"))
    assert ending(winner, race)[:3] == ("won", "forfeit", loser.user.username)
    assert rating_of(loser) < 1000 < rating_of(winner) == winner.see(race)["rating"]["after"]
    assert winner.play_in(race, "1234")["status"] == "won"
    assert (winner.see(race)["reason"], RatedRace.objects.count()) == ("forfeit", 2)


def test_deleting_the_account_in_mid_race_is_a_loss_that_the_rival_keeps(race, owner, outsider):
    outsider.play_in(race, "5555")
    owner.post("/accounts/delete/", {"password": PASSWORD})
    assert rating_of(outsider) > 1000


def test_leaving_after_solving_forfeits_nothing_and_the_result_follows(race, owner, outsider):
    owner.play_in(race, "5555", "6666", "1234")
    owner.act(race, "leave")
    outsider.play_in(race, "5555", "6666")
    assert rating_of(owner) > 1000
    assert "You won your last quick race." in owner.get("/learn/").text


@pytest.mark.parametrize("noticed_by", ["the rival", "the job", "a late look", "a late guess"])
def test_a_minute_away_with_an_unfinished_board_is_a_loss(race, owner, outsider, wait, noticed_by):
    board = owner.play_in(race, "5555")
    close_tab(owner, race)
    wait(59, race, outsider)
    assert outsider.see(race)["rival_away"] == {"until": "2031-03-12T06:31:04Z", "voids": False}
    wait(1)
    {
        "the rival": lambda: outsider.see(race),
        "the job": upkeep.settle_overdue,
        "a late look": lambda: owner.see(race),
        "a late guess": lambda: owner.guess(board, 2, "1234"),
    }[noticed_by]()
    assert rating_of(owner) < 1000 < rating_of(outsider)
    assert ending(outsider, race) == ("won", "forfeit", "owner", "away")


def test_a_phone_that_wakes_in_time_plays_on(race, owner, outsider, wait):
    owner.play_in(race, "5555")
    for _ in range(2):
        close_tab(owner, race)
        wait(55, race, outsider)
        owner.see(race)
        assert outsider.see(race)["rival_away"] is None
    assert ending(owner, race) == UNDECIDED


@pytest.mark.parametrize("was_cut_off", [False, True])
@pytest.mark.parametrize("goes_by", ["leaving", "closing the tab"])
def test_whoever_goes_while_the_seconds_run_wins_as_if_they_had_stayed(
    race, owner, outsider, wait, goes_by, was_cut_off
):
    outsider.play_in(race, "5555")
    close_tab(owner, race, was_cut_off)
    wait(5, race, outsider)
    if goes_by == "leaving":
        outsider.act(race, "leave")
    else:
        close_tab(outsider, race)
    assert not RatedRace.objects.exists()
    wait(300)
    upkeep.settle_overdue()
    assert rating_of(owner) < 1000 < rating_of(outsider)
    assert "You won your last quick race." in outsider.get("/together/").text


def test_it_is_void_if_the_absent_one_comes_back_to_nobody(race, owner, outsider, wait):
    outsider.play_in(race, "5555")
    close_tab(owner, race)
    wait(5)
    outsider.act(race, "leave")
    wait(5)
    assert ending(owner, race) == (None, "void", "outsider", "left")


@pytest.mark.parametrize("has_sockets", [False, True])
def test_two_who_are_cut_off_together_lose_nothing(race, owner, outsider, wait, has_sockets):
    owner.play_in(race, "5555")
    if has_sockets:
        close_tab(owner, race, was_cut_off=True)
    wait(12, race, outsider)
    if has_sockets:
        close_tab(outsider, race, was_cut_off=True)
    wait(300)
    assert ending(owner, race)[1::2] == ("void", "both_away")


def test_beating_a_bot_moves_the_rating_at_once(owner, wait):
    ask(owner)
    wait(8)
    room = owner.send("/pairing/bot").json()["room"]
    Board.objects.update(secret="1234")
    Matchup.objects.update(bots_moves=[["5555", 20], ["6666", 40], ["1234", 60]])
    wait(3)
    owner.play_in(room, "5555", "1234")
    assert rating_of(owner) > 1000


def test_a_race_says_from_the_start_why_it_is_not_rated(owner, outsider, wait):
    said = []
    for _ in range(4):
        room = pair(owner, outsider)
        said.append(room["unrated_because"])
        wait(3, room, owner, outsider)
        owner.play_in(room, "1234")
        outsider.act(room, "leave")
        Rating.objects.update(value=1000)
    assert said == [None, None, None, "met_too_often"]
    assert pair(owner, Person())["unrated_because"] == "guest"
    assert outsider.host()["unrated_because"] == "not_paired"


def test_a_voided_race_is_out_of_the_head_to_head_until_that_is_undone(race, owner):
    owner.play_in(race, "1234")
    for voided in True, False:
        ratings.set_voided(RatedRace.objects.filter(user=owner.user), voided=voided)
        assert owner.see(race)["record"]["won"] == (not voided)


def test_every_other_page_says_that_a_race_is_on(race, owner, set_clock):
    def says(path):
        return "You are in a race" in owner.get(path).text

    assert [says(path) for path in ("/", "/learn/", f"/rooms/{race['id']}/")] == [True, True, False]
    set_clock(ist(12, 12, 0, 5))
    owner.play_in(race, "1234")
    assert not says("/")


def test_the_page_of_another_race_says_so_too(race, owner):
    other = owner.post("/rooms/", {"kind": "race", "bot": 1}).url
    for path in other, "/":
        assert f'href="/rooms/{race["id"]}/">Go back' in owner.get(path).text
