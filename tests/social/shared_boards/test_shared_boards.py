from datetime import timedelta

import pytest

from accounts import lifecycle
from games.boards.models import Board, Guess
from social import tasks
from social.rooms.models import Room
from tests.helpers import PASSWORD, at_once, befriend, interleaved, ist, member, share_board


@pytest.fixture
def room(owner, friend):
    return share_board(owner, friend)


def invitations(person):
    return [invitation["room"] for invitation in person.read("/inbox")["invitations"]]


def test_everybody_sees_the_same_rows_and_who_played_them(owner, friend, room):
    owner.play_in(room, "1122")
    friend.play_in(room, "1234")
    hosts, visitors = owner.see(room), friend.see(room)
    assert hosts["board"] == visitors["board"]
    assert (hosts["authors"], hosts["status"]) == (["owner", "friend"], "finished")
    assert hosts["outcome"] == visitors["outcome"] == "won"


def test_the_host_starts_the_next_code_in_the_same_room(owner, friend, room):
    old = friend.play_in(room, "1234")
    owner.act(room, "rematch")
    now = friend.see(room)
    assert (now["status"], now["outcome"], now["board"]["rows"]) == ("playing", None, [])
    assert friend.guess(old, 2, "1111").status_code == 409


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("codes", [("1122", "3344"), ("1122", "1122")])
def test_of_two_checks_at_one_instant_one_is_stored_and_the_other_told(owner, friend, room, codes):
    board = room["board"]
    stored, told = sorted(
        at_once(lambda: owner.guess(board, 1, codes[0]), lambda: friend.guess(board, 1, codes[1])),
        key=lambda response: response.status_code,
    )
    assert (stored.status_code, told.status_code, Guess.objects.count()) == (200, 409, 1)
    assert told.json()["board"] == stored.json()


def test_private_rounds_and_statistics_are_untouched(owner, friend):
    def private():
        return [(person.open(), person.read("/stats")) for person in (owner, friend)]

    for person in owner, friend:
        person.play(person.open(secret="6666"), "1122")
    before = private()
    friend.play_in(share_board(owner, friend), "1234")
    assert private() == before


def test_it_shows_in_friends_lists_until_the_host_closes_it(owner, friend, room):
    assert friend.read("/friends")["friends"][0]["shared_board"] == room["id"]
    assert owner.host("coop")["id"] == room["id"]
    owner.act(room, "leave")
    assert friend.read("/friends")["friends"][0]["shared_board"] is None
    assert friend.see(room)["status"] == "closed"


def test_six_fit_and_a_seventh_does_not(owner):
    visitors = [member(f"visitor_{letter}") for letter in "abcdef"]
    for visitor in visitors:
        befriend(owner, visitor)
    room = share_board(owner, *visitors[:5])
    assert visitors[5].act(room, "join").json()["error"] == "room_full"


def test_a_removed_visitor_stays_out_until_invited(owner, friend, room):
    seat = owner.see(room)["players"][1]["seat"]
    owner.send(f"/rooms/{room['id']}/seats/{seat}", method="delete")
    assert friend.guess(room["board"], 1, "1122").status_code == 404
    assert friend.act(room, "join").status_code == 403
    assert friend.read("/friends")["friends"][0]["shared_board"] is None
    owner.act(room, "invitations", {"username": "friend"})
    assert invitations(friend) == [room["id"]]
    assert friend.act(room, "join").status_code == 200
    assert invitations(friend) == []


@pytest.mark.parametrize("by_host", [True, False])
@pytest.mark.parametrize("how", ["remove", "block"])
def test_unfriending_or_blocking_ends_a_visit_at_once(owner, friend, room, by_host, how):
    actor, name = (owner, "friend") if by_host else (friend, "owner")
    actor.post("/friends/", {"action": how, "username": name})
    assert friend.guess(room["board"], 1, "1122").status_code == 404
    assert friend.act(room, "join").status_code == 403
    assert [player["name"] for player in owner.see(room)["players"]] == ["owner"]


def test_visitors_with_a_block_between_them_are_never_in_together(owner, friend, room, outsider):
    befriend(owner, outsider)
    outsider.act(room, "join")
    friend.send("/blocks", {"username": "outsider"})
    assert [player["name"] for player in owner.see(room)["players"]] == ["owner", "outsider"]
    assert friend.act(room, "join").status_code == 403
    assert owner.act(room, "invitations", {"username": "friend"}).status_code == 403


def test_a_block_withdraws_an_invitation_and_refuses_the_next(owner, friend):
    room = friend.host("coop")
    friend.act(room, "invitations", {"username": "owner"})
    owner.send("/blocks", {"username": "friend"})
    assert friend.act(room, "invitations", {"username": "owner"}).status_code == 403
    assert invitations(owner) == []


def test_a_challenge_can_be_declined(owner, friend):
    for _ in range(2):  # A double tap makes one.
        owner.post("/rooms/", {"kind": "race", "username": "friend"})
    (room,) = ({"id": room_id} for room_id in invitations(friend))
    assert owner.see(room)["invited"] == ["friend"]
    friend.post("/friends/", {"declined_room": room["id"]})
    assert owner.see(room)["invited"] == invitations(friend) == []


def test_a_deleted_visitors_rows_stay_without_their_name(owner, friend, room):
    friend.play_in(room, "1122")
    friend.post("/accounts/delete/", {"password": PASSWORD})
    assert owner.see(room)["authors"] == ["a former member"]


def test_a_dead_room_is_closed_and_later_deleted_but_a_watched_one_stays(owner, room, set_clock):
    lobby = owner.host()
    set_clock(ist(12, 19))
    owner.see(lobby)
    tasks.clear_dead_rooms()
    assert dict(Room.objects.values_list("kind", "status")) == {"coop": "closed", "race": "lobby"}
    set_clock(ist(12, 19) + timedelta(days=8))
    tasks.clear_dead_rooms()
    assert dict(Room.objects.values_list("kind", "status")) == {"race": "closed"}
    assert not Board.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_deleting_an_account_while_being_unfriended_does_not_deadlock(owner, friend):
    share_board(owner, friend)
    _, unfriended, waited = interleaved(
        lambda: lifecycle.delete_account(friend.user),
        lambda: owner.send("/friends/friend", method="delete"),
        after="FROM .social_room.*FOR NO KEY UPDATE",
    )
    assert (unfriended.status_code, waited) == (404, True)


def test_the_form_asks_before_another_difficulty_closes_a_board_in_use(owner, friend, room):
    form = {"kind": "coop", "difficulty": "hard"}
    question = owner.post("/rooms/", form)
    assert "Close your Easy board?" in question.text
    assert friend.see(room)["status"] == "playing"
    first, again = (owner.post("/rooms/", form | {"closes": room["id"]}) for _ in range(2))
    assert first.url == again.url
    assert friend.see(room)["status"] == "closed"


def test_an_unused_board_gives_way_unasked_and_so_does_any_to_a_program(owner, friend):
    owner.host("coop", "hard")
    assert owner.post("/rooms/", {"kind": "coop"}).status_code == 302
    room = share_board(owner, friend)
    owner.host("coop", "hard")
    assert friend.see(room)["status"] == "closed"


def test_a_closed_room_shows_its_code_and_rows_to_its_players_alone(owner, friend, outsider, room):
    owner.play_in(room, "1122")
    owner.act(room, "leave")
    for person in owner, friend, outsider:
        page = person.get(f"/rooms/{room['id']}/").text
        assert "has closed" in page
        for words in "The code was", "red, red, blue, blue":
            assert (words in page) == (person is not outsider)
