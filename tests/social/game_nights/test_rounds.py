import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from games.boards.models import Board
from social.game_nights.models import PartyRound
from social.rooms import upkeep
from tests.helpers import Person, at_once
from tests.social.game_nights.night import Night


@pytest.mark.parametrize(
    "wrong", [{"rounds": 2}, {"minutes": 0}, {"minutes": 31}, {"host_plays": "?"}]
)
def test_an_option_that_is_not_on_offer_is_refused(guest, wrong):
    assert guest.send("/rooms", {"kind": "party"} | wrong).status_code == 422
    assert guest.post("/rooms/", {"kind": "party"} | wrong).status_code == 422


def test_the_form_sent_again_finds_its_lobby_with_the_latest_choices(guest):
    form = {"kind": "party", "rounds": "5", "minutes": "2", "host_plays": "false"}
    first, second = guest.post("/rooms/", form), guest.post("/rooms/", form | {"rounds": "1"})
    room = guest.read(first.url.rstrip("/"))
    assert (second.url, room["rounds"], room["party"]["host_plays"]) == (first.url, 1, False)


def test_it_needs_two_players_besides_a_big_screen_and_counts_down(night):
    (first,) = night.guests(1)
    assert night.host.act(night.room, "start").json()["error"] == "no_rival"
    night.guests(1)
    assert night.order("start")["board"] is None
    assert first.guess(first.see(night.room)["board"], 1, "1122").json()["error"] == "not_begun"


@pytest.mark.slow
def test_forty_behind_one_address_play_under_different_names_and_a_guess_costs_the_same(night):
    def cost_of(person, code):
        board = person.see(night.room)["board"]
        with CaptureQueriesContext(connection) as queries:
            person.play(board, code)
        return len(queries)

    few = night.guests(3)
    night.begin()
    among_three = cost_of(few[0], "1122"), cost_of(few[0], "1234")
    crowd = [Person() for _ in range(37)]
    for person in crowd:
        assert person.post("/join/", {"code": night.room["code"]}).status_code == 302
    assert (cost_of(few[1], "1122"), cost_of(few[1], "1234")) == among_three
    assert Person().act(night.room, "join").json()["error"] == "room_full"
    Player.objects.update(guest_name="Brave Fox")
    assert len({each["name"] for each in night.host.see(night.room)["players"]}) == 41


def test_standings_add_scores_then_time_and_a_missed_round_is_a_loss(night):
    quick, slow, quitter = night.guests(3)
    night.begin()
    night.give_up(quitter)
    for person in quick, slow:
        night.wait(10)
        night.solve(person, 3)
    assert night.table("rank", "score", "seconds") == [(1, 3, 10), (2, 3, 20), (3, 11, 300)]
    night.begin("next")
    night.wait(5)
    (late,) = night.guests(1)
    for person in late, quitter, slow:
        night.solve(person, 1)
    assert len(night.table("guesses")[0][0]) == 1, "a round counts only once it has ended"
    night.order("end-round")
    assert night.table("rank", "score", "seconds", "guesses") == [
        (1, 4, 25, [3, 1]),
        (2, 12, 305, [None, 1]),
        (2, 12, 305, [None, 1]),
        (4, 14, 310, [3, None]),
    ]
    assert night.own(quick)["progress"] == "timed_out"
    assert night.own(quitter)["progress"] == "solved"


@pytest.mark.parametrize("noticed_by", ["a look", "a late guess", "the results", "the job"])
def test_the_clock_runs_out_at_its_limit_whoever_notices(night, noticed_by):
    one, other = night.guests(2)
    night.begin()
    board = one.play_in(night.room, "1122")
    night.wait(299)
    assert night.host.see(night.room)["party"]["stage"] == "round"
    night.wait(100)
    if noticed_by == "a late guess":
        refused = one.guess(board, 2, "1234")
        assert (refused.status_code, refused.json()["board"]["secret"]) == (409, "1234")
    else:
        {
            "a look": lambda: other.see(night.room),
            "the results": lambda: night.host.get(f"{night.pages}/results/"),
            "the job": upkeep.settle_overdue,
        }[noticed_by]()
    assert [(each.seconds, each.sealed) for each in Board.objects.all()] == [(300, False)] * 2
    assert [night.own(each)["progress"] for each in (one, other)] == ["timed_out"] * 2


def test_leaving_fails_the_board_and_coming_back_gives_no_second_try(night):
    leaver, _, _ = night.guests(3)
    night.begin()
    board = leaver.play_in(night.room, "1122")
    leaver.act(night.room, "leave")
    again = leaver.act(night.room, "join").json()["board"]
    assert (again["id"], again["status"], again["secret"]) == (board["id"], "lost", None)


def test_the_last_round_finishes_it_and_playing_again_starts_afresh(owner, set_clock):
    night = Night(owner, set_clock, rounds=1, host_plays=True)
    (rival,) = night.guests(1)
    night.begin()
    night.solve(owner)
    assert night.give_up(rival)["secret"] == "1234"
    assert owner.see(night.room)["status"] == "finished"
    assert owner.act(night.room, "next").json()["error"] == "no_more_rounds"
    again = night.order("rematch")
    assert (again["round"], again["standings"], again["board"]["rows"]) == (1, [], [])


def test_an_order_that_was_held_up_does_not_act_on_a_later_round(night):
    night.guests(2)
    night.begin()
    assert night.host.act(night.room, "next").status_code == 409
    night.order("end-round?round=1")
    night.order("end-round?round=1")
    night.order("next?round=1")
    assert night.host.act(night.room, "end-round?round=1").json()["error"] == "moved_on"
    night.order("end-round")
    assert night.host.act(night.room, "next?round=1").json()["error"] == "moved_on"
    assert night.order("finish")["party"]["stage"] == "over"


@pytest.mark.django_db(transaction=True)
def test_the_last_boards_ending_together_end_the_round_and_two_taps_begin_one(night):
    players = night.guests(4)
    night.begin()
    at_once(*(lambda each=each: night.solve(each, 1) for each in players))
    assert night.table("score") == [(1,)] * 4
    answers = at_once(*[lambda: night.host.twin().act(night.room, "next")] * 2)
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert (PartyRound.objects.count(), Board.objects.count()) == (2, 8)
