import pytest

from games.boards.models import Board
from games.review import reviews
from games.review.models import Review
from social.rooms import upkeep
from tests.helpers import Person, ist, share_board, start_race, wait_for

KNUTHS_GAME = ["1122", "1344", "3526", "1462", "3632"]


def hard_round(person):
    return person.play(person.open(difficulty="hard", secret="654321"), "112233", "654321")


def test_a_finished_round_is_reviewed_and_the_review_is_stored(guest):
    board = guest.play(guest.open(secret="3632"), *KNUTHS_GAME)
    review = guest.review(board).json()
    first = review["rows"][0]
    assert (first["before"], first["after"], first["best_code"]) == (1296, 256, "1123")
    assert [row["possible"] for row in review["rows"]] == [True, True, True, False, True]
    assert (review["skill"], Review.objects.get().skill) == (99, 99)
    assert guest.review(board).json() == review


def test_each_easy_row_gets_its_exact_cost_and_a_perfect_guess(guest):
    rows = guest.review(guest.play(guest.open(secret="3632"), *KNUTHS_GAME)).json()["rows"]
    assert (rows[0]["cost"], rows[0]["perfect_code"], rows[0]["slip"]) == (77 / 1296, "1123", None)
    assert (rows[-1]["cost"], rows[-1]["perfect_code"]) == (0, "3632")
    assert [row["estimated_cost"] for row in rows] == [None] * 5


def test_a_rounds_cost_is_stored_by_stage_with_its_main_slip(guest):
    board = guest.play(guest.open(secret="3632"), "1111", *KNUTHS_GAME[:4], "3633", "3632")
    review = reviews.ensure_review(Board.objects.get(pk=board["id"]))
    costs = [row["cost"] for row in review.rows]
    assert [row["before"] > 8 for row in review.rows] == [True] * 4 + [False] * 3
    assert Review.objects.values_list(
        "cost", "opening_cost", "middle_cost", "finish_cost", "is_exact", "slip"
    ).get() == (
        sum(costs),
        sum(costs[:2]),
        sum(costs[2:4]),
        sum(costs[4:]),
        True,
        "missed_last_code",
    )


@pytest.mark.parametrize(
    ("guesses", "slip"),
    [
        (["1123"], ""),
        (["1111"], "weak_opening"),
        (["1155", "1156"], "ignored_clue"),
        (["1155", "2222"], "told_little"),
    ],
)
def test_the_main_slip_is_that_of_the_costliest_row(guest, guesses, slip):
    guest.review(guest.play(guest.open(secret="3632"), *guesses, "3632"))
    assert Review.objects.get().slip == slip


def test_a_hard_row_with_many_codes_left_has_only_an_estimate(guest):
    guest.play(guest.open(difficulty="hard", secret="654321"), "111111", "111111", "654321")
    review = reviews.ensure_review(Board.objects.get())
    first, repeated, _ = review.round.rows
    assert (first.cost, first.perfect_code, review.is_exact) == (None, None, False)
    assert 0.2 < first.estimated_cost < repeated.estimated_cost == 1
    assert review.engine_guesses[-1] == "654321"


def make_old(board):
    """As the release before the exact engine stored it."""
    new = reviews.ensure_review(Board.objects.get(pk=board["id"]))
    added = {"cost", "perfect_code", "estimated_cost", "slip"}
    rows = [row.model_dump(exclude=added) for row in new.round.rows]
    Review.objects.all().delete()
    Review.objects.create(board_id=board["id"], rows=rows, skill=new.skill, luck=new.luck)


def test_an_old_easy_review_gains_the_new_figures_when_asked_for(guest):
    board = guest.play(guest.open(secret="3632"), *KNUTHS_GAME)
    make_old(board)
    assert guest.review(board).json()["rows"][0]["cost"] == 77 / 1296


def test_an_old_hard_review_opens_as_it_was_until_the_worker_has_renewed_it(guest, set_clock):
    board = hard_round(guest)
    make_old(board)
    set_clock(ist(12, 12, 1))
    first = guest.review(board).json()["rows"][0]
    assert (first["before"], first["estimated_cost"]) == (46656, None)
    assert Review.objects.get().queued_at == ist(12, 12, 1)
    assert "46,656" in guest.get(f"/stats/rounds/{board['id']}/").text
    reviews.compute_if_missing(board["id"])
    assert guest.review(board).json()["rows"][0]["estimated_cost"] == 0


def test_a_round_in_play_and_another_players_round_are_refused_with_the_reason(guest, owner):
    in_play = guest.review(guest.play(guest.open(secret="1234"), "1122"))
    assert (in_play.status_code, in_play.json()["error"]) == (409, "in_play")
    theirs = guest.review(owner.win())
    assert (theirs.status_code, theirs.json()["message"]) == (404, "You have no such board.")


def test_a_round_given_up_before_any_guess_has_an_empty_review(guest):
    board = guest.give_up(guest.open()).json()
    assert guest.review(board).json() == {"rows": [], "skill": None, "luck": None}
    assert "no guess to review" in guest.get(f"/stats/rounds/{board['id']}/").text


def test_a_racer_reviews_their_own_board_once_it_is_over(owner, friend, set_clock):
    room = start_race(owner, friend)
    set_clock(ist(12, 12, 1))
    won = owner.play_in(room, "1122", "1234")
    assert len(owner.review(won).json()["rows"]) == 2
    assert friend.review(won).status_code == 404
    assert friend.review(friend.see(room)["board"]).status_code == 409


def test_a_shared_board_stays_in_the_history_of_those_who_played_a_row(owner, friend, set_clock):
    room = share_board(owner, friend)
    board = friend.play_in(room, "1122", "1234")
    assert owner.review(board).status_code == 200
    owner.act(room, "leave")
    set_clock(ist(25, 12))
    upkeep.clear_dead_rooms()
    assert f"/stats/rounds/{board['id']}/" in friend.get("/stats/").text
    assert (friend.review(board).status_code, owner.review(board).status_code) == (200, 404)
    assert friend.read("/stats")["played"] == 0


def test_a_heavy_review_waits_for_the_worker_and_says_so_when_none_comes(start_worker, set_clock):
    guest = Person()
    board = hard_round(guest)
    asked = guest.review(board)
    assert (asked.status_code, asked.json()["status"]) == (202, "computing")
    set_clock(ist(12, 12, 1))
    assert guest.review(board).json()["status"] == "delayed"
    assert "away or busy" in guest.get(f"/stats/rounds/{board['id']}/").text
    assert guest.win()["status"] == "won"

    start_worker()
    wait_for(lambda: guest.review(board).status_code == 200, 60)
    assert guest.review(board).json()["rows"][0]["before"] == 46656


@pytest.mark.parametrize("times", [1, 2])
def test_the_job_reviews_what_nobody_asked_about_for_progress(guest, times):
    guest.play(guest.open(secret="3632"), *KNUTHS_GAME)
    helped = guest.open(secret="1234")
    guest.hint(helped)
    guest.play(helped, "1111", "1234")
    guest.give_up(guest.play(guest.open(secret="3632"), "1123"))
    assert guest.get("/stats/").context["progress"].reviews == []
    for _ in range(times):
        reviews.catch_up()
    (review,) = guest.get("/stats/").context["progress"].reviews
    assert (review.skill, Review.objects.count()) == (99, 3)


def test_new_reviews_are_limited_but_stored_ones_are_not(guest):
    boards = [guest.win(guesses=1) for _ in range(reviews.REVIEWS.times + 1)]
    assert [guest.review(board).status_code for board in boards][-2:] == [200, 429]
    assert guest.review(boards[0]).status_code == 200
    assert "a lot of reviews" in guest.get(f"/stats/rounds/{boards[-1]['id']}/").text
