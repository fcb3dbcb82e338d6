import re

import pytest

from accounts.models import Player, User
from games.boards.models import Board, Guess, Result
from games.daily.models import DailyCode
from tests.helpers import Person, at_once, ist, member, start_race

OFFER = "Add the rounds played as a guest"
ENDED = "began (as a guest|in your account) can no longer be played"


def test_added_rounds_count_in_statistics_and_the_streak_but_never_rank(guest, owner, set_clock):
    owner.win("daily")
    set_clock(ist(13, 12))
    guest.win("daily")
    unfinished = guest.play(guest.open(secret="1234"), "5555")
    assert OFFER in guest.get(guest.sign_in("owner").url).text
    guest.merge()
    owner.play(unfinished, "1234")
    stats = owner.read("/stats")
    assert (stats["won"], stats["streak"]) == (3, 2)
    assert list(Result.objects.order_by("pk").values_list("ranked", flat=True)) == [
        True,
        False,
        False,
    ]
    assert OFFER not in guest.get("/").text


def test_the_offer_can_be_declined_and_taken_up_later(guest, owner):
    guest.win()
    guest.sign_in("owner")
    assert guest.post("/accounts/merge/", {"answer": "keep", "next": "//elsewhere"}).url == "/"
    assert OFFER not in guest.get("/").text
    assert owner.read("/stats")["played"] == 0
    assert "Add them" in guest.get("/settings/").text


def merged(guest):
    """Returns the page with the offer."""
    offer = guest.get(guest.sign_in("owner").url).text
    guest.merge()
    return offer


def in_history(person, *boards):
    page = person.get("/stats/").text
    pages = [f"/stats/rounds/{board['id']}/" for board in boards]
    return all(path in page and person.get(path).status_code == 200 for path in pages)


@pytest.mark.parametrize("mode", ["daily", "unlimited"])
def test_a_blank_round_gives_way_in_a_clash(guest, owner, mode):
    guests = guest.play(guest.open(mode, secret="1234"), "5555", "6666")
    owner.open(mode)
    offer = merged(guest)
    assert owner.open(mode) == guests
    assert Board.objects.count() == 1
    assert "never on the leaderboards" in offer
    assert "both rounds stay" not in offer


@pytest.mark.parametrize("mode", ["daily", "unlimited"])
def test_of_two_open_rounds_the_accounts_goes_on_and_the_other_shows_no_code(guest, owner, mode):
    guests = guest.play(guest.open(mode, secret="1234"), "5555", "6666")
    accounts = owner.play(owner.open(mode, secret="1234"), "1111")
    assert "both rounds stay" in merged(guest)
    assert owner.open(mode) == accounts
    assert in_history(owner, guests)
    assert owner.read(f"/boards/{guests['id']}") == guests | {"set_aside": True}
    assert owner.read(f"/table?mode={mode}&round={guests['id']}")["board"] == accounts
    for refused in owner.guess(guests, 3, "1234"), owner.give_up(guests), owner.review(guests):
        assert (refused.status_code, refused.json()["error"]) == (409, "set_aside")
    owner.play(accounts, "1234")
    assert Result.objects.get().ranked


@pytest.mark.parametrize(
    ("guests_rows", "accounts_rows", "ended"),
    [
        (["5555"], ["1111"], ["as a guest"]),
        (["5555"], ["1234"], ["as a guest"]),
        (["1234"], ["1111"], ["in your account"]),
        (["1234"], ["1234"], []),
        (["5555"], [], []),
    ],
)
@pytest.mark.parametrize("place", ["archive", "challenge"])
def test_the_offer_says_which_open_round_can_no_longer_be_played(
    guest, owner, outsider, place, guests_rows, accounts_rows, ended
):
    DailyCode.objects.create(date="2031-03-11", code="1234")
    challenge = outsider.challenge("1234")
    for person, rows in (guest, guests_rows), (owner, accounts_rows):
        if place == "challenge":
            board = person.attempt(challenge)
        else:
            board = person.send("/boards", {"mode": "archive", "date": "2031-03-11"})
        person.play(board.json(), *rows)
    assert re.findall(ENDED, merged(guest)) == ended


def test_the_offer_says_that_a_try_at_ones_own_code_ends(guest, owner):
    guest.play(guest.attempt(owner.challenge()).json(), "1122")
    assert re.findall(ENDED, merged(guest)) == ["as a guest"]


def test_a_daily_won_as_a_guest_counts_and_the_accounts_open_one_is_a_ranked_loss(guest, owner):
    accounts = owner.play(owner.open("daily", secret="1234"), "1111")
    guests = guest.win("daily")
    assert "a loss on the leaderboards" in merged(guest)
    stats = owner.read("/stats")
    assert (stats["played"], stats["won"], stats["streak"]) == (1, 1, 1)
    assert owner.open("daily")["id"] == guests["id"]
    assert in_history(owner, accounts, guests)
    assert list(Result.objects.filter(ranked=True).values_list("won", flat=True)) == [False]
    assert "your streak may be shorter" in owner.get("/stats/").text


def test_a_daily_lost_in_the_account_is_not_undone_by_a_guests_win(guest, owner):
    accounts, guests = owner.lose("daily"), guest.win("daily")
    merged(guest)
    stats = owner.read("/stats")
    assert (stats["played"], stats["won"], stats["streak"]) == (1, 0, 0)
    assert owner.open("daily")["id"] == accounts["id"]
    assert in_history(owner, accounts, guests)


def test_a_daily_abandoned_in_the_account_is_still_a_loss(guest, owner, set_clock):
    owner.play(owner.open("daily", secret="1234"), "1111")
    guest.win("daily")
    set_clock(ist(14, 12))
    guest.sign_in("owner")
    guest.merge()
    assert owner.read("/stats")["won"] == 0


@pytest.mark.parametrize("in_the_archive", [["5555"], ["5555", "1234"]], ids=["begun", "won"])
def test_an_archive_round_does_not_cut_a_guests_streak(guest, owner, set_clock, in_the_archive):
    for day in 10, 11, 12:
        set_clock(ist(day, 12))
        guest.win("daily")
    DailyCode.objects.update(code="1234")
    replayed = owner.send("/boards", {"mode": "archive", "date": "2031-03-11"}).json()
    owner.play(replayed, *in_the_archive)
    merged(guest)
    assert (owner.read("/stats")["streak"], owner.read("/stats")["played"]) == (3, 3)
    assert in_history(owner, replayed)
    assert owner.read("/table?mode=archive&date=2031-03-11")["board"]["mode"] == "daily"


def test_a_challenge_won_as_a_guest_is_the_try_that_its_maker_sees(guest, owner, outsider):
    challenge = outsider.challenge("3632")
    accounts = owner.play(owner.attempt(challenge).json(), "1122")
    guests = guest.play(guest.attempt(challenge).json(), "1111", "3632")
    assert "both tries stay" in merged(guest)
    assert in_history(owner, accounts, guests)
    (seen,) = outsider.read(f"/challenges/{challenge['id']}")["attempts"]
    assert (seen["name"], seen["score"]) == ("owner", 2)


def test_the_offer_warns_of_a_finished_room_that_the_account_cannot_be_in(
    guest, owner, blocked, set_clock
):
    room = start_race(owner, guest)
    set_clock(ist(12, 13))
    assert owner.see(room)["status"] == "finished"
    guest.sign_in("blocked")
    assert "You will leave a room" in guest.get("/settings/").text


def test_a_barred_member_cannot_carry_a_guests_race_into_their_account(guest, owner, outsider):
    User.objects.filter(username="owner").update(barred_from_social=True)
    room = start_race(outsider, guest)
    guest.sign_in("owner")
    assert owner.get(f"/api/rooms/{room['id']}").status_code == 404
    assert [each["left"] for each in outsider.see(room)["players"]] == [False, True]


@pytest.mark.django_db(transaction=True)
def test_a_merge_sent_several_times_at_once_happens_once():
    owner, device = member("owner"), Person()
    device.win()
    device.sign_in("owner")
    responses = at_once(*[lambda: device.twin().merge()] * 4)
    assert [response.status_code for response in responses] == [302] * 4
    assert (owner.read("/stats")["played"], Player.objects.count()) == (1, 1)


@pytest.mark.django_db(transaction=True)
def test_a_guess_in_flight_is_either_merged_whole_or_refused():
    owner = member("owner")
    for _ in range(10):
        guest, signed_in = Person(), Person()
        board = guest.play(guest.open(secret="1234"), "5555")
        signed_in.force_login(owner.user)
        session = signed_in.session
        session["guest"] = guest.session["guest"]
        session.save()
        guessed, _ = at_once(lambda g=guest, b=board: g.guess(b, 2, "1234"), signed_in.merge)
        stored = owner.read(f"/boards/{board['id']}")
        assert (guessed.status_code, len(stored["rows"])) in [(200, 2), (404, 1)]
        owner.guess(board, 2, "1234")
    assert Guess.objects.filter(player=owner.user.player).count() == 20
    assert Result.objects.filter(player=owner.user.player, ranked=False).count() == 10
