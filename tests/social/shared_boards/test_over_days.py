from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import Notice
from common.jobs import enqueue
from games.boards.models import Board
from moderation.actions.members import set_social_bar
from moderation.actions.rooms import close_room
from moderation.models import Contact
from social.rooms import invitations, upkeep
from social.rooms.models import Room
from social.shared_boards import over_days
from tests.helpers import PASSWORD, Person, at_once, befriend, member, share_board, wait_for
from tests.social.inbox.lines import inbox_of, waiting_for


@pytest.fixture
def wait(set_clock):
    def let_time_pass(worker=True, **time):
        set_clock(timezone.now() + timedelta(**time))
        if worker:
            upkeep.settle_over_days()
            upkeep.clear_dead_rooms()

    return let_time_pass


@pytest.fixture
def third(owner):
    befriend(third := member("third"), owner)
    return third


def open_board(host, *visitors, style="turns", **options):
    room = host.send("/rooms", {"kind": "coop", "pace": "days", "style": style} | options).json()
    Board.objects.filter(rooms=room["id"]).update(secret="1234")
    for visitor in visitors:
        assert visitor.act(room, "join").status_code == 200
    return room


def events_in(room):
    return [(event["name"], event["what"]) for event in room["teamwork"]["events"]]


def test_turns_wait_for_the_absent_and_each_is_told_once(owner, friend, third, wait, sent):
    room = open_board(owner, friend, third)
    sent.clear()
    for turn, (player, following) in enumerate([(owner, friend), (friend, third)], start=1):
        wait(days=1)
        assert following.guess(room["board"], turn, "1111").json()["error"] == "not_your_turn"
        assert player.guess(room["board"], turn, "1111").status_code == 200
        assert inbox_of(following) == [f"{player.user} played a row. It is your turn."]
        assert inbox_of(player) == []
        assert (waiting_for(following), waiting_for(player)) == (
            [("coop", True)],
            [("coop", False)],
        )
    assert sent == [("friend", "row_played"), ("third", "row_played")]
    wait(days=1)
    third.guess(room["board"], 3, "1234")
    assert inbox_of(owner) == inbox_of(friend) == ["third cracked the code on your shared board."]
    assert waiting_for(owner) == []
    assert owner.see(room)["teamwork"]["record"]["won"] == 1


def test_a_missed_turn_gets_one_reminder_at_four_fifths_and_passes_on(owner, friend, wait, sent):
    room = open_board(owner, friend)
    owner.guess(room["board"], 1, "1111")
    sent.clear()
    wait(hours=57.5)
    assert sent == []
    wait(hours=0.1)
    wait(hours=14.3)
    assert sent == [("friend", "turn_ending")]
    assert inbox_of(friend) == ["Your turn on the board with owner ends soon."]
    wait(hours=0.1)
    assert sent[1:] == [("owner", "your_turn")]
    assert inbox_of(friend) == []
    assert events_in(owner.see(room))[-1] == ("friend", "missed")


def test_after_a_stopped_worker_one_turn_passes_and_nothing_stale_is_sent(
    owner, friend, third, wait, sent
):
    room = open_board(owner, friend, third)
    sent.clear()
    wait(days=10, worker=False)
    assert (inbox_of(owner), waiting_for(friend)) == ([], [("coop", True)])
    assert owner.guess(room["board"], 1, "1111").json()["error"] == "not_your_turn"
    wait(seconds=1)
    wait(minutes=1)
    assert sent == [("friend", "your_turn")]
    assert Room.objects.get().teamwork.turn_ends_at > timezone.now() + timedelta(hours=71)


@pytest.mark.django_db(transaction=True)
def test_two_workers_send_one_reminder(owner, friend, wait, sent):
    open_board(owner, friend)
    wait(hours=60, worker=False)
    sent.clear()
    at_once(upkeep.settle_over_days, upkeep.settle_over_days)
    assert sent == [("owner", "turn_ending")]


def test_a_worker_that_is_killed_and_started_a_day_later_does_only_what_is_due(
    owner, friend, wait, start_worker
):
    def lines_after_a_run(was):
        worker = start_worker()
        assert enqueue("social.tasks.settle_play_over_days")
        wait_for(lambda: Room.objects.get().due_at != was, 60)
        worker.kill()
        return inbox_of(owner), inbox_of(friend)

    open_board(owner, friend)
    wait(hours=60, worker=False)
    reminded = lines_after_a_run(Room.objects.get().due_at)
    assert reminded == (["Your turn on the board with friend ends soon."], [])
    wait(hours=24, worker=False)
    assert lines_after_a_run(Room.objects.get().due_at) == (
        [],
        ["It is your turn on the board with owner."],
    )


def test_a_friend_who_joins_after_the_first_row_has_the_next(owner, friend, wait, sent):
    room = open_board(owner)
    owner.guess(room["board"], 1, "1111")
    wait(days=5)
    assert sent == []
    joined = friend.act(room, "join").json()
    assert joined["teamwork"]["turn"] == joined["players"][1]["seat"]


def test_agreement_needs_most_of_those_seated_and_the_proposal_waits(owner, friend, third, wait):
    room = open_board(owner, friend, third, style="agreed")
    row = {"turn": 1, "code": "1122"}
    wait(days=1)
    assert owner.guess(room["board"], **row).json()["error"] == "not_agreed"
    assert owner.act(room, "proposal", row).json()["teamwork"]["proposal"]["needed"] == 2
    assert inbox_of(friend) == inbox_of(third) == ["owner proposed a row. Do you agree?"]
    assert (inbox_of(owner), waiting_for(owner)) == ([], [("coop", False)])
    wait(days=9)
    assert third.act(room, "backing", row).json()["authors"] == ["owner"]
    assert inbox_of(friend) == ["owner played a row. It is your turn."]


def test_where_anyone_may_play_the_others_have_one_line_for_the_latest_row(owner, friend, third):
    room = open_board(owner, friend, third, style="anyone")
    owner.play_in(room, "1111", "2222")
    friend.play_in(room, "3333")
    assert inbox_of(owner) == inbox_of(third) == ["friend played a row. It is your turn."]
    assert inbox_of(friend) == []


def test_somebody_who_is_looking_at_the_board_has_seen_its_line(owner, friend, wait):
    room = open_board(owner, friend)
    friend.see(room)
    owner.guess(room["board"], 1, "1111")
    assert not Notice.objects.unseen().filter(category="turn")
    wait(hours=1)
    friend.guess(room["board"], 2, "1111")
    assert Notice.objects.unseen().get(category="turn").user == owner.user
    owner.get(f"/rooms/{room['id']}/")
    assert not Notice.objects.unseen().filter(category="turn")


def test_phrases_and_marks_wait_and_go_with_a_player_who_is_blocked(owner, friend, third, wait):
    room = open_board(owner, friend, third)
    for place in "1234":
        marks = {"board": room["board"]["id"], "marks": {f"{place}:1": "no"}}
        friend.send(f"/rooms/{room['id']}/notepad", marks, "patch")
    friend.act(room, "phrases", {"phrase": "notepad"})
    assert friend.act(room, "phrases", {"phrase": "hello"}).status_code == 422
    wait(days=2)
    seen = third.see(room)
    assert events_in(seen)[2:] == [("friend", "marked"), ("friend", "said")]
    assert len(seen["teamwork"]["marks"]) == 4
    assert Contact.objects.filter(kind="phrase", what="notepad").count() == 2
    owner.send("/blocks", {"username": "friend"})
    assert events_in(third.see(room)) == [("third", "joined")]


def test_a_player_sits_at_ten_unfinished_boards_beside_their_live_one(owner, friend):
    live = owner.host("coop")
    boards = [open_board(owner) for _ in range(over_days.MOST_BOARDS)]
    assert Room.objects.open().count() == 11
    theirs = open_board(friend)
    for refused in [
        owner.send("/rooms", {"kind": "coop", "pace": "days"}),
        owner.act(theirs, "join"),
        owner.send(f"/rooms/{live['id']}/teamwork", {"pace": "days"}, "patch"),
    ]:
        assert (refused.status_code, refused.json()["error"]) == (409, "too_many_boards")
    assert owner.host("coop")["id"] == live["id"]
    owner.play_in(boards[0], "1234")
    assert owner.act(theirs, "join").status_code == 200
    assert owner.act(boards[0], "rematch").json()["error"] == "too_many_boards"


def test_the_host_can_change_a_live_board_to_this_pace_but_not_back(owner, friend, wait):
    room = share_board(owner, friend)
    path = f"/rooms/{room['id']}/teamwork"
    owner.play_in(room, "1111")
    assert friend.send(path, {"pace": "days"}, "patch").status_code == 403
    assert owner.send(path, {"pace": "days"}, "patch").json()["pace"] == "days"
    assert owner.send(path, {"pace": "live"}, "patch").status_code == 422
    wait(days=2)
    assert friend.play_in(room, "1234")["status"] == "won"


def test_a_live_board_left_with_a_row_on_it_is_kept_and_the_absent_are_told(owner, friend, wait):
    owner.send("/rooms", {"kind": "coop", "style": "turns"})
    room, empty = share_board(owner, friend), friend.host("coop")
    wait(minutes=5)
    owner.play_in(room, "1111", "2222")
    wait(hours=7)
    assert inbox_of(friend) == ["owner played a row. It is your turn."]
    kept = friend.see(room)
    assert (kept["status"], kept["pace"], kept["board"]["secret"]) == ("playing", "days", None)
    assert Room.objects.get(pk=empty["id"]).status == "closed"


def test_a_board_closes_thirty_days_after_its_last_row(owner, friend, wait):
    room = open_board(owner, friend)
    wait(days=2)
    owner.guess(room["board"], 1, "1111")
    for _ in range(29):
        wait(days=1)
    assert Room.objects.get().status == "playing"
    wait(days=1)
    assert (Room.objects.get().status, Room.objects.get().due_at) == ("closed", None)
    assert inbox_of(owner) == inbox_of(friend) == waiting_for(owner) == []


@pytest.mark.parametrize("goes", ["leaves", "is erased", "is barred"])
def test_the_board_and_the_turn_outlast_a_host_who_goes(owner, friend, third, moderator, goes):
    room = open_board(owner, friend, third)
    owner.guess(room["board"], 1, "1111")
    if goes == "leaves":
        owner.act(room, "leave")
    elif goes == "is erased":
        owner.post("/accounts/delete/", {"password": PASSWORD})
    else:
        set_social_bar(moderator.user, owner.user, "Rude", barred=True)
    assert inbox_of(friend) == ["It is your turn on the board with third."]
    assert [each["host"] for each in friend.see(room)["players"]] == [True, False]
    assert friend.play_in(room, "1234")["status"] == "won"


def test_a_board_that_a_moderator_closes_leaves_every_inbox(owner, friend, moderator):
    open_board(owner, friend)
    close_room(moderator.user, Room.objects.get(), "Rude")
    assert inbox_of(owner) == waiting_for(owner) == []


def test_a_guests_turn_follows_them_when_they_sign_in(owner, outsider):
    guest = Person()
    room = open_board(owner, guest, open_to_all=True)
    owner.guess(room["board"], 1, "1111")
    assert inbox_of(guest) == ["owner played a row. It is your turn."]
    guest.sign_in("outsider")
    assert inbox_of(outsider) == ["owner played a row. It is your turn."]
    assert outsider.guess(room["board"], 2, "1234").json()["status"] == "won"


def test_a_second_tap_finds_the_board_that_the_first_sent(owner, friend):
    form = {"kind": "coop", "username": "friend"}
    first = owner.post("/rooms/?pace=days&style=turns", form)
    second = owner.post("/rooms/?pace=days&style=turns", form | {"difficulty": "easy"})
    assert first.url == second.url
    assert inbox_of(friend) == ["owner invites you to their board."]
    assert (Room.objects.get().pace, Room.objects.get().teamwork.style) == ("days", "turns")


def test_an_open_board_is_offered_beside_the_friend_and_before_a_new_one(owner, friend, third):
    link = f'href="/rooms/{open_board(owner, friend)["id"]}/"'
    for page in ["/together/", "/friends/", f"{reverse('shared_board')}?with=friend"]:
        assert owner.get(page).text.count(link) == 1
    assert link not in owner.get(reverse("shared_board"), {"with": "third"}).text


def test_a_declined_board_is_reported_once_and_stops_waiting(owner, friend):
    room = open_board(owner)
    invitations.invite(room["id"], owner.user.player, friend.user)
    owner.guess(room["board"], 1, "1111")
    assert waiting_for(owner) == [("coop", False)]
    assert "friend" in owner.get("/games/").text.partition("Board with")[2][:40]
    for _ in range(2):
        invitations.decline(room["id"], friend.user)
    assert inbox_of(owner) == ["friend cannot play this time."]
    assert waiting_for(owner) == []
    assert room["id"] in owner.get("/together/").text


def test_over_days_a_visitor_can_start_the_next_code(owner, friend):
    room = open_board(owner, friend)
    owner.guess(room["board"], 1, "1234")
    assert friend.act(room, "rematch").json()["board"]["rows"] == []
    assert ("friend", "new_code") in events_in(owner.see(room))
