from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.boards.models import Guess
from social.shared_boards.models import Teamwork
from tests.helpers import Person, at_once, share_board

threads = pytest.mark.django_db(transaction=True)


class Table:
    def __init__(self, host, style, visitors):
        self.host, self.people = host, [host, *(Person() for _ in range(visitors))]
        host.send("/rooms", {"kind": "coop", "style": style, "open_to_all": True})
        self.room = share_board(*self.people)
        self.board = self.room["board"]
        self.seats = [each["seat"] for each in host.see(self.room)["players"]]

    def work(self):
        return self.host.see(self.room)["teamwork"]

    def holder(self):
        return self.seats.index(self.work()["turn"])

    def send(self, who, action, code="1122", turn=1):
        return self.people[who].act(self.room, action, {"turn": turn, "code": code})

    def pass_for(self, who, holder):
        return self.people[who].twin().act(self.room, f"seats/{self.seats[holder]}/pass")

    def wait(self, set_clock, seconds, staying):
        for _ in range(seconds // 10):
            set_clock(timezone.now() + timedelta(seconds=10))
            for who in staying:
                self.people[who].see(self.room)


def test_a_room_from_before_styles_is_checked_by_anyone(owner, friend):
    room = share_board(owner, friend)
    Teamwork.objects.all().delete()
    assert owner.see(room)["teamwork"]["style"] == "anyone"
    assert len(friend.play_in(room, "1122", "3344", "1234")["rows"]) == 3
    assert owner.act(room, "rematch").status_code == 200


def test_turns_go_round_and_a_repeat_of_a_stored_row_moves_nothing(owner):
    table = Table(owner, "turns", 2)
    refused = table.people[1].guess(table.board, 1, "1122")
    assert (refused.status_code, refused.json()["error"]) == (409, "not_your_turn")
    for turn, who in enumerate([0, 1, 2, 0], start=1):
        assert table.holder() == who
        for _ in range(2):
            assert table.people[who].guess(table.board, turn, "1122").status_code == 200


def test_whoever_is_away_or_gone_is_skipped_and_coming_back_takes_no_turn_away(owner, set_clock):
    table = Table(owner, "turns", 2)
    owner.play_in(table.room, "1122")
    table.wait(set_clock, 10, staying=[0, 2])
    assert table.holder() == 1
    assert owner.see(table.room)["due_at"]
    table.wait(set_clock, 10, staying=[0, 2])
    table.people[1].see(table.room)
    assert table.holder() == 2
    table.people[2].act(table.room, "leave")
    assert table.holder() == 0


def test_only_its_holder_or_the_host_passes_a_turn(owner):
    table = Table(owner, "turns", 2)
    assert table.pass_for(1, 0).status_code == 403
    for who, holder in (0, 0), (0, 1), (2, 2):
        assert table.holder() == holder
        table.pass_for(who, holder)
    assert table.holder() == 0


@threads
def test_a_turn_passes_once(owner):
    table = Table(owner, "turns", 3)
    tabs = [owner.twin(), owner.twin()]
    answers = at_once(
        lambda: tabs[0].guess(table.board, 1, "1122"), lambda: tabs[1].guess(table.board, 1, "3344")
    )
    assert (sorted(each.status_code for each in answers), table.holder()) == ([200, 409], 1)
    at_once(*(lambda who=who: table.pass_for(who, 1) for who in (0, 1, 1)))
    assert table.holder() == 2


def test_a_row_is_checked_for_its_proposer_once_most_of_those_present_back_it(owner):
    table = Table(owner, "agreed", 3)
    table.send(1, "proposal", "1234")
    for _ in range(2):
        table.send(2, "backing", "1234")
    assert table.work()["proposal"] == {"code": "1234", "backers": table.seats[1:3], "needed": 3}
    assert owner.guess(table.board, 1, "1234").json()["error"] == "not_agreed"
    done = table.send(0, "proposal", "1234").json()
    assert (done["status"], done["authors"]) == ("finished", [done["players"][1]["name"]])
    assert done["teamwork"]["proposal"] is None


def test_a_proposal_goes_with_its_last_backer_or_with_the_style(owner):
    table = Table(owner, "agreed", 3)
    assert table.send(0, "backing", "").status_code == 409
    assert table.send(0, "proposal", "12").status_code == 422
    table.send(0, "proposal")
    owner.send(f"/rooms/{table.room['id']}/backing", method="delete")
    assert table.work()["proposal"] is None
    table.send(1, "proposal")
    assert owner.host("coop")["teamwork"]["proposal"], "an option left out changes nothing"
    owner.send(f"/rooms/{table.room['id']}/teamwork", {"style": "turns"}, "patch")
    assert (table.work()["proposal"], table.holder()) == (None, 0)


def test_those_who_stay_need_not_wait_for_those_who_have_gone(owner, set_clock):
    table = Table(owner, "agreed", 3)
    table.send(0, "proposal")
    table.send(1, "backing")
    table.wait(set_clock, 10, staying=[0, 1, 2])
    assert not Guess.objects.exists()
    table.wait(set_clock, 10, staying=[0, 1, 2])
    assert Guess.objects.get().code == "1122"


@threads
def test_simultaneous_backing_checks_the_row_once(owner):
    table = Table(owner, "agreed", 5)
    table.send(0, "proposal")
    answers = at_once(*(lambda who=who: table.send(who, "backing") for who in range(1, 6)))
    assert sorted(each.status_code for each in answers) == [200, 200, 200, 409, 409]
    assert (Guess.objects.get().code, table.work()["proposal"]) == ("1122", None)


@threads
def test_a_changed_proposal_loses_its_backers_even_one_in_flight(owner):
    table = Table(owner, "agreed", 5)
    for turn in range(4):
        old, new = ("1122", "3344") if turn % 2 else ("5566", "6655")
        table.send(0, "proposal", old)
        table.send(1, "backing", old)
        at_once(partial(table.send, 2, "backing", old), partial(table.send, 3, "proposal", new))
        assert table.work()["proposal"] == {"code": new, "backers": [table.seats[3]], "needed": 4}
    assert not Guess.objects.exists()


def test_opening_a_shared_board_from_its_page_leaves_a_live_one_as_it_is(owner, friend):
    room = share_board(owner, friend)
    owner.send(f"/rooms/{room['id']}/teamwork", {"style": "agreed", "open_to_all": True}, "patch")
    before = owner.act(room, "proposal", {"turn": 1, "code": "1122"}).json()["teamwork"]
    page = owner.post("/rooms/", {"kind": "coop", "style": "anyone"}, follow=True)
    assert page.context["state"]["teamwork"] == before
    assert "Its rules are unchanged" in page.text
