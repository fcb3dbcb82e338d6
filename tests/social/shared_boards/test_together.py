"""The notepad, the result and the way in."""

import pytest

from games.boards.models import Board
from tests.helpers import PASSWORD, Person, at_once, befriend, share_board


def mark(person, room, marks, board=None):
    body = {"board": (board or person.see(room)["board"])["id"], "marks": marks}
    return person.send(f"/rooms/{room['id']}/notepad", body, "patch")


def open_to_all(host, room, is_open=True):
    host.send(f"/rooms/{room['id']}/teamwork", {"open_to_all": is_open}, "patch")


@pytest.mark.django_db(transaction=True)
def test_marks_made_at_once_all_count_and_go_with_their_code(owner, friend):
    room = share_board(owner, friend)
    mark(owner, room, {"1:1": "no", "2:2": "no"})
    at_once(lambda: mark(owner, room, {"1:1": ""}), lambda: mark(friend, room, {"4:6": "yes"}))
    assert friend.see(room)["teamwork"]["marks"] == {"2:2": "no", "4:6": "yes"}
    for wrong in {"5:1": "no"}, {"1:7": "no"}, {"hello": "no"}, {"1:1": "hello"}:
        assert mark(friend, room, wrong).status_code == 422
    old = owner.play_in(room, "1234")
    owner.act(room, "rematch")
    assert mark(friend, room, {"1:1": "no"}, old).status_code == 409
    assert friend.see(room)["teamwork"]["marks"] == {}


def test_the_result_credits_each_players_best_row(owner, friend):
    room = share_board(owner, friend)
    for person, code in (owner, "6666"), (friend, "5555"), (owner, "1111"), (friend, "5555"):
        person.play_in(room, code)
    assert owner.see(room)["teamwork"]["credits"] == []
    owner.give_up(room["board"])
    assert owner.see(room)["teamwork"]["credits"] == [
        {"name": "friend", "turn": 2, "before": 5**4, "after": 4**4},
        {"name": "owner", "turn": 3, "before": 4**4, "after": 4 * 3**3},
    ]


def test_a_groups_record_is_of_exactly_those_players_across_rooms(owner, friend, outsider):
    def round_of(*visitors, codes):
        room = share_board(owner, *visitors)
        if owner.play_in(room, *codes)["status"] == "playing":
            owner.give_up(room["board"])
        record = owner.see(room)["teamwork"]["record"]
        owner.act(room, "leave")
        return record and tuple(record.values())

    befriend(owner, outsider)
    assert round_of(codes=["1234"]) is None
    assert round_of(friend, codes=["1111", "1234"]) == (1, 1, 2, 2)
    assert round_of(friend, outsider, codes=["1234"]) == (1, 1, 1, 1)
    assert round_of(friend, codes=["1111"]) == (2, 1, 2, 2)
    outsider.post("/accounts/delete/", {"password": PASSWORD})
    assert round_of(friend, codes=["1111", "2222", "1234"]) == (3, 2, 2, 2.5)
    assert len(friend.download()["finished_together"]) == 4


def test_a_stranger_with_the_link_can_ask_to_be_friends_and_is_then_let_in(owner, outsider, guest):
    room = owner.host("coop")
    page = f"/rooms/{room['id']}/"
    assert f"/accounts/signup/?next={page}" in guest.get(page).text
    assert "Ask to be friends" in outsider.get(page).text
    assert "Ask to be friends" in outsider.post("/join/", {"code": room["code"]}, follow=True).text
    form = {"action": "request", "username": "owner", "next": page}
    assert "You have asked" in outsider.post("/friends/", form, follow=True).text
    owner.ask("outsider")
    assert "Visit board" in outsider.get(page).text


def test_an_open_board_takes_guests_but_nobody_blocked(owner, guest, blocked):
    room = share_board(owner)
    open_to_all(owner, room)
    assert blocked.act(room, "join").status_code == 403
    name = guest.act(room, "join").json()["players"][1]["name"]
    open_to_all(owner, room, False)
    assert Person().act(room, "join").status_code == 403
    guest.play_in(room, "1234")
    assert owner.see(room)["authors"] == [name]


def test_a_guest_and_their_account_at_one_board_merge_into_one(owner, friend, guest):
    room = share_board(owner, friend)
    open_to_all(owner, room)
    guest.act(room, "join")
    guest.play_in(room, "1234")
    guest.sign_in("friend")
    guest.merge()
    assert (owner.see(room)["authors"], Board.objects.get().sittings.count()) == (["friend"], 2)
