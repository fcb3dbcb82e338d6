import pytest

from games.boards.models import Board, Result
from games.engine.rules import clue_for
from games.review.models import Review
from games.solo import retries
from tests.helpers import at_once, share_board

GAME = ["1111", "1122", "1344", "3526", "1462", "3632"]


def retry(person, board, turn):
    return person.send(f"/boards/{board['id']}/retry", {"turn": turn})


def played(person, mode="unlimited"):
    return person.play(person.open(mode, secret="3632"), *GAME)


def test_another_try_keeps_the_rows_before_and_hides_another_code_that_fits_them(guest):
    source, secrets = played(guest), set()
    for _ in range(12):
        board = retry(guest, source, 5).json()
        assert (board["mode"], board["secret"], board["rows"]) == (
            "retry",
            None,
            source["rows"][:4],
        )
        secrets.add(guest.give_up(board).json()["secret"])
    assert len(secrets) > 1
    assert "3632" not in secrets
    assert all(clue_for(code, row) == clue_for("3632", row) for code in secrets for row in GAME[:4])


def test_it_counts_in_no_statistic_or_leaderboard_but_is_in_the_history(owner):
    source = played(owner, "daily")
    before = owner.read("/stats")
    board = retry(owner, source, 2).json()
    board = owner.play(board, Board.objects.get(pk=board["id"]).secret)
    assert (board["status"], owner.read("/stats")) == ("won", before)
    assert not Result.objects.get(mode="retry").ranked
    assert f"/stats/rounds/{board['id']}/" in owner.get("/stats/").text
    assert [each["mode"] for each in owner.download()["rounds"]].count("retry") == 1


def test_its_review_does_not_blame_the_rows_that_it_was_given(guest):
    board = retry(guest, played(guest), 2).json()
    guest.give_up(guest.play(board, guest.hint(board).json()["code"]))
    page = guest.get(f"/stats/rounds/{board['id']}/").text
    assert ("cost you most" in page, page.count("from your first try")) == (False, 1)
    assert Review.objects.values_list("cost", "slip").get(board=board["id"]) == (0, "")


@pytest.mark.django_db(transaction=True)
def test_asking_twice_gives_one_try_which_can_be_carried_on(guest):
    source = played(guest)
    first, second = at_once(*[lambda: retry(guest.twin(), source, 3).json()] * 2)
    assert first["id"] == second["id"]
    guest.play(first, "1111")
    assert len(retry(guest, source, 3).json()["rows"]) == 3
    assert retry(guest, source, 2).json()["id"] != first["id"]


@pytest.mark.parametrize(
    ("turn", "status", "error"),
    [(1, 422, "no_such_row"), (7, 422, "no_such_row"), (6, 409, "too_few_codes")],
)
def test_a_row_that_cannot_be_tried_again_is_refused_with_the_reason(guest, turn, status, error):
    refused = retry(guest, played(guest), turn)
    assert (refused.status_code, refused.json()["error"]) == (status, error)


def test_a_round_in_play_cannot_be_tried_again_which_would_bring_it_a_coach(guest):
    daily = guest.play(guest.open("daily", secret="3632"), "1122", "1344")
    assert retry(guest, daily, 2).json()["error"] == "in_play"
    assert guest.get(f"/retries/{daily['id']}/").status_code == 404


def test_a_shared_board_is_tried_again_alone(owner, friend):
    board = retry(friend, owner.play_in(share_board(owner, friend), "1122", "1234"), 2).json()
    assert owner.get(f"/api/boards/{board['id']}").status_code == 404
    assert friend.get(f"/retries/{board['id']}/").status_code == 200


def test_a_guests_try_comes_along_when_they_join_an_account(guest, owner):
    board = retry(guest, played(guest), 3).json()
    guest.sign_in("owner")
    guest.merge()
    assert len(owner.play(board, "1111")["rows"]) == 3


def test_tries_are_limited(guest):
    source = played(guest)
    statuses = [retry(guest, source, 2).status_code for _ in range(retries.RETRIES.times + 1)]
    assert statuses[-2:] == [200, 429]
