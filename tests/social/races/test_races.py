from itertools import product

import pytest

from accounts.models import User
from games.boards.models import Board, Guess, Result
from social import tasks
from social.races.models import RaceRecord
from social.races.winner import Progress, decide
from social.rooms import presence
from social.rooms.models import Room, Seat
from tests.helpers import PASSWORD, Person, at_once, ist, start_race

WRONG, RIGHT = "5555", "1234"


class Race:
    """A member hosts and a guest joins. Each move takes a second."""

    def __init__(self, host, rival, set_clock):
        self.host, self.rival, self.set_clock = host, rival, set_clock
        self.room = start_race(host, rival)
        self.second = 3

    def play(self, person, *codes):
        self.second += 1
        self.set_clock(ist(12, 12, 0, self.second))
        return person.play_in(self.room, *codes)

    def verdict(self):
        hosts, rivals = self.host.see(self.room), self.rival.see(self.room)
        return hosts["outcome"], rivals["outcome"], hosts["reason"]


@pytest.fixture
def race(owner, guest, set_clock):
    return Race(owner, guest, set_clock)


UNDECIDED = (None, None, None)


def test_fewer_guesses_win_though_later(race):
    race.play(race.host, WRONG, WRONG, RIGHT)
    assert race.verdict() == UNDECIDED
    race.play(race.rival, WRONG, RIGHT)
    assert race.verdict() == ("lost", "won", "fewer_guesses")


def test_with_equal_guesses_the_earlier_finish_wins_and_the_other_may_finish(race):
    race.play(race.rival, WRONG)
    race.play(race.host, WRONG, RIGHT)
    assert race.verdict() == ("won", "lost", "out_of_reach")
    assert race.rival.see(race.room)["board"]["secret"] is None
    assert race.play(race.rival, RIGHT)["status"] == "won"
    assert race.verdict() == ("won", "lost", "earlier_finish")
    assert RaceRecord.objects.count() == 2


def test_when_one_fails_the_other_must_still_solve(race):
    race.play(race.host, *[WRONG] * 10)
    assert race.verdict() == UNDECIDED
    race.play(race.rival, *[WRONG] * 9, RIGHT)
    assert race.verdict() == ("lost", "won", "only_solver")


def test_two_failures_draw(race):
    race.play(race.host, *[WRONG] * 10)
    race.rival.give_up(race.play(race.rival))
    assert race.verdict() == ("draw", "draw", "neither_solved")
    progress = [player["progress"] for player in race.host.see(race.room)["players"]]
    assert progress == ["out_of_guesses", "gave_up"]


@pytest.mark.parametrize("how", ["leaves", "deletes their account"])
def test_a_racer_who_goes_fails_their_board(race, how):
    if how == "leaves":
        race.host.act(race.room, "leave")
    else:
        race.host.post("/accounts/delete/", {"password": PASSWORD})
    race.play(race.rival, WRONG, RIGHT)
    assert race.rival.see(race.room)["outcome"] == "won"
    assert race.rival.act(race.room, "rematch").json()["error"] == "no_rival"


@pytest.mark.parametrize("noticed_by", ["room", "guess", "job"])
def test_the_second_board_has_five_minutes(race, noticed_by):
    race.play(race.host, WRONG, WRONG, RIGHT)
    board = race.rival.see(race.room)["board"]
    race.set_clock(ist(12, 12, 5, 3))
    assert race.verdict() == UNDECIDED
    race.set_clock(ist(12, 12, 5, 4))
    if noticed_by == "guess":
        assert race.rival.guess(board, 1, RIGHT).status_code == 409
    elif noticed_by == "job":
        tasks.settle_overdue_rooms()
    assert (Room.objects.get().status == "finished") == (noticed_by != "room")
    assert race.verdict() == ("won", "lost", "only_solver")
    assert race.host.see(race.room)["players"][1]["progress"] == "timed_out"


def test_a_race_ends_after_thirty_minutes(race):
    race.set_clock(ist(12, 12, 29))
    race.host.give_up(race.host.see(race.room)["board"])
    race.set_clock(ist(12, 12, 30, 3))
    assert race.verdict() == ("draw", "draw", "neither_solved")


def test_a_result_is_declared_exactly_when_no_ending_could_change_it():
    early, late = ist(12, 1), ist(12, 2)
    for needed, solved, used in product(range(1, 11), [True, False], range(10)):
        first = Progress(needed, solved, early)
        endings = [Progress(n, won, late) for n in range(used + 1, 11) for won in (True, False)]
        winners = {decide((first, ending)).winner for ending in endings}
        verdict = decide((first, Progress(used, False, None)))
        assert (verdict is None) == (len(winners) > 1)
        assert verdict is None or {verdict.winner} == winners


def test_no_guess_is_taken_before_the_common_start(race):
    board = race.rival.see(race.room)["board"]
    race.set_clock(ist(12, 12, 0, 2))
    assert race.rival.guess(board, 1, RIGHT).json()["error"] == "not_begun"
    assert race.rival.give_up(board).status_code == 409
    assert not Guess.objects.exists()
    race.set_clock(ist(12, 12, 0, 13))
    assert race.rival.play(board, RIGHT)["seconds"] == 10


def test_a_racer_gets_the_rivals_clues_but_never_their_colours(owner, guest, set_clock):
    room = start_race(owner, guest, "645312", "hard")
    set_clock(ist(12, 12, 1))
    theirs = owner.play_in(room, "654321", "645312")

    def all_the_guest_can_read():
        paths = [f"/api/rooms/{room['id']}", f"/rooms/{room['id']}/"]
        return "".join(guest.get(path).text for path in paths) + str(guest.download())

    assert guest.see(room)["players"][0]["clues"][0] == {"exact": 2, "misplaced": 4}
    assert not any(text in all_the_guest_can_read() for text in ("654321", "645312", theirs["id"]))
    guest.give_up(guest.see(room)["board"])
    assert "654321" not in all_the_guest_can_read()
    assert guest.get(f"/api/boards/{theirs['id']}").status_code == 404


def test_a_rematch_needs_both_and_keeps_the_room_and_the_record(race):
    assert race.host.act(race.room, "rematch").status_code == 409
    old = race.play(race.host, RIGHT)
    for _ in range(2):
        assert race.host.act(race.room, "rematch").json()["status"] == "finished"
    again = race.rival.act(race.room, "rematch").json()
    assert (again["id"], again["status"], again["outcome"]) == (race.room["id"], "playing", None)
    assert again["record"] == {"won": 0, "lost": 1, "draw": 0}
    assert race.host.see(race.room)["board"]["id"] != old["id"]
    assert len({board.secret for board in Board.objects.playing()}) == 1
    assert Board.objects.playing().count() == 2


def test_a_race_is_in_history_but_not_in_figures_or_ranks(race):
    race.play(race.host, RIGHT)
    assert race.host.read("/stats")["played"] == 0
    assert not Result.objects.get().ranked
    assert "Race, Easy" in race.host.get("/stats/").text


def test_a_guest_who_signs_in_and_merges_keeps_their_seat(race, outsider):
    race.play(race.rival, WRONG)
    race.rival.sign_in("outsider")
    race.rival.merge()
    assert race.play(outsider, RIGHT)["status"] == "won"


def test_merging_with_ones_own_rival_closes_the_race(race):
    race.rival.sign_in("owner")
    race.rival.merge()
    assert race.host.see(race.room)["status"] == "closed"
    assert not RaceRecord.objects.exists()


def test_a_block_ends_a_race_with_no_result(owner, friend):
    room = start_race(owner, friend)
    owner.send("/blocks", {"username": "friend"})
    assert friend.get(f"/api/rooms/{room['id']}").status_code == 404
    assert (owner.see(room)["status"], RaceRecord.objects.count()) == ("closed", 0)


def test_when_the_host_leaves_the_lobby_the_other_carries_on(owner, guest, outsider):
    room = owner.host()
    guest.act(room, "join")
    assert guest.act(room, "start").status_code == 403
    owner.act(room, "leave")
    outsider.act(room, "join")
    assert guest.act(room, "start").json()["status"] == "playing"


def test_looking_takes_no_seat_and_joining_twice_takes_one(owner, guest):
    room = owner.host()
    assert "Join the race" in guest.get(f"/rooms/{room['id']}/").text
    assert Seat.objects.count() == 1
    assert [len(guest.act(room, "join").json()["players"]) for _ in range(2)] == [2, 2]


@pytest.mark.parametrize(
    "typed",
    [
        "bcd234",
        " B C D 2 3 4 ",
        "bcd-234",
        "ＢＣＤ２３４",
        "Race me! http://a.test/rooms/{id}/?x=1",
    ],
)
def test_a_code_or_link_joins_however_it_is_typed(owner, guest, typed):
    room = owner.host()
    Room.objects.update(code="BCD234")
    assert guest.post("/join/", {"code": typed.format(**room)}).url == f"/rooms/{room['id']}/"
    assert guest.see(room)["status"] == "lobby"


@pytest.mark.parametrize("typed", ["ZZZZZZ", "", "\x00", "<script>"])
def test_an_unknown_code_is_explained_and_kept(guest, typed):
    page = guest.post("/join/", {"code": typed})
    assert (page.status_code, page.context["typed"]) == (404, typed)


def test_a_full_started_closed_or_unknown_room_says_so_and_what_to_do(owner, guest, outsider):
    room = owner.host()

    def turned_away(status):
        page = outsider.get(f"/rooms/{room['id']}/")
        assert page.status_code == outsider.act(room, "join").status_code == status
        assert "Start your own" in page.text
        return page.text

    guest.act(room, "join")
    assert "is full" in turned_away(409)
    owner.act(room, "start")
    assert "already started" in turned_away(409)
    owner.act(room, "leave")
    guest.act(room, "leave")
    assert "has closed" in turned_away(409)
    Room.objects.all().delete()
    assert "no such room" in turned_away(404)


@pytest.mark.django_db(transaction=True)
def test_of_many_joining_at_once_one_gets_the_seat():
    room = Person().host()
    responses = at_once(*[lambda: Person().act(room, "join")] * 5)
    assert sorted(response.status_code for response in responses) == [200, 409, 409, 409, 409]


@pytest.mark.django_db(transaction=True)
def test_two_wins_at_one_instant_give_one_winner(set_clock):
    racers = Person(), Person()
    room = start_race(*racers)
    set_clock(ist(12, 12, 1))
    at_once(*(lambda racer=racer: racer.play_in(room, RIGHT) for racer in racers))
    assert sorted(racer.see(room)["outcome"] for racer in racers) == ["lost", "won"]


@pytest.mark.parametrize("tail", ["/)", ")", "/.", "/),", "/%E2%80%9D", "/)/", ""])
def test_a_link_with_punctuation_glued_on_leads_to_the_race(owner, guest, tail):
    room = owner.host()
    page = guest.get(f"/rooms/{room['id']}{tail}", follow=True)
    assert "Join the race" in page.text
    assert page.redirect_chain[-1][0] == f"/rooms/{room['id']}/"


def test_a_repeated_form_gives_the_same_race_until_it_is_in_use_or_old(owner, guest, set_clock):
    def make(difficulty="easy"):
        return owner.post("/rooms/", {"kind": "race", "difficulty": difficulty}).url

    first = make()
    assert make() == first != make("hard")
    guest.post(first)
    second = make()
    set_clock(ist(12, 12, 3))
    assert len({first, second, make()}) == 3


def test_a_program_gets_a_new_race_each_time(owner):
    assert owner.host()["id"] != owner.host()["id"]


@pytest.mark.django_db(transaction=True)
def test_two_forms_at_one_instant_make_one_race(owner):
    at_once(*[lambda: owner.twin().post("/rooms/", {"kind": "race"})] * 2)
    assert Room.objects.count() == 1


def test_the_host_frees_a_seat_in_the_lobby_but_not_in_the_race(owner, guest, outsider):
    room = owner.host()

    def free_the_seat():
        seat = owner.see(room)["players"][1]["seat"]
        return owner.send(f"/rooms/{room['id']}/seats/{seat}", method="delete").status_code

    guest.act(room, "join")
    assert free_the_seat() == 200
    assert outsider.act(room, "join").status_code == 200
    owner.act(room, "start")
    assert free_the_seat() == 409


@pytest.mark.parametrize("how", ["closes the page", "falls silent", "withdraws it"])
def test_a_rematch_offer_ends_when_its_maker_goes(race, how):
    race.play(race.host, RIGHT)
    race.host.act(race.room, "rematch")
    host = race.rival.see(race.room)["players"][0]
    assert host["wants_rematch"]
    if how == "closes the page":
        presence.lose_from_room(host["seat"], race.room["id"])
    elif how == "falls silent":
        race.set_clock(ist(12, 12, 1))
    else:
        race.host.send(f"/rooms/{race.room['id']}/rematch", method="delete")
    assert not race.rival.see(race.room)["players"][0]["wants_rematch"]
    assert race.rival.act(race.room, "rematch").json()["status"] == "finished"
    assert [each["wants_rematch"] for each in race.host.see(race.room)["players"]] == [False, True]
    assert race.host.act(race.room, "rematch").json()["status"] == "playing"


def test_a_barred_member_who_still_has_a_seat_starts_nothing(race, outsider):
    race.play(race.host, RIGHT)
    lobby = race.host.host()
    outsider.act(lobby, "join")
    User.objects.filter(username="owner").update(barred_from_social=True)
    assert race.host.act(race.room, "rematch").status_code == 403
    assert race.host.act(lobby, "start").status_code == 403


def test_a_host_is_told_of_a_declined_invitation_and_can_ask_again(owner, friend):
    room = owner.host()
    owner.act(room, "invitations", {"username": "friend"})
    assert friend.act(room, "decline").json()["invitations"] == []
    assert [owner.see(room)[each] for each in ("invited", "declined")] == [[], ["friend"]]
    again = owner.act(room, "invitations", {"username": "friend"}).json()
    assert (again["invited"], again["declined"]) == (["friend"], [])
    assert len(friend.read("/inbox")["invitations"]) == 1
