"""One player's hints and reviews leave the web process and the worker to the others."""

from contextlib import ExitStack
from uuid import UUID

import pytest

from common import throttles
from games.boards.models import Board
from games.review import reviews
from games.review.models import Review
from tests.games.test_custom_boards import open_board

THREE_BY_SEVEN = {"difficulty": "custom", "pegs": 3, "colours": 7}


def player_of(board):
    return Board.objects.get(pk=UUID(board["id"])).player_id


def test_a_small_board_with_a_long_search_is_left_to_the_worker(guest):
    board = guest.play(open_board(guest, THREE_BY_SEVEN, "765"), "111")
    with throttles.cpu_budget(player_of(board)):  # As while an earlier hint waits for the worker.
        assert guest.hint(board).status_code == 202
    assert guest.review(guest.play(board, "765")).json()["status"] == "computing"


def test_a_player_has_only_a_few_reviews_in_the_workers_queue(guest, owner):
    for person in [guest] * (reviews.MOST_QUEUED + 1) + [owner]:
        board = person.play(person.open(difficulty="medium", secret="12345"), "12345")
        assert person.review(board).status_code == 202
    assert Review.objects.count() == reviews.MOST_QUEUED + 1


@pytest.mark.parametrize("cause", ["much at once", "a used-up share"])
def test_dear_requests_wait_for_one_player_while_guesses_and_others_go_on(guest, owner, cause):
    def statuses(person):
        puzzle = person.send("/puzzles").json()
        answers = [
            person.review(person.win()),
            person.send(f"/boards/{person.open()['id']}/nudge"),
            person.send(f"/puzzles/{puzzle['id']}/hint"),
            person.get("/stats/"),
        ]
        return [answer.status_code for answer in answers]

    guest.review(reviewed := guest.win())
    who = player_of(reviewed)
    with ExitStack() as running:
        if cause == "much at once":
            for _ in range(throttles.MOST_AT_ONCE):
                running.enter_context(throttles.cpu_budget(who))
        else:
            throttles.CPU.charge(who, 2 * throttles.CPU.burst)
        assert statuses(guest) == [202, 429, 429, 429]
        assert "data-pending" in guest.get(f"/stats/rounds/{reviewed['id']}/").text
        assert statuses(owner) == [200] * 4
    assert not Board.objects.filter(player=who, assisted=True).exists()


def test_dear_work_is_charged_to_its_player(guest):
    guest.review(board := guest.win())
    assert throttles.CPU.allowances[player_of(board)].tokens < throttles.CPU.burst


def test_a_review_is_drawn_once_in_each_language(guest):
    page = f"/stats/rounds/{guest.win()['id']}/"

    def is_drawn(language):
        used = guest.get(page, headers={"Accept-Language": language}).templates
        return "games/review/story.html" in [template.name for template in used]

    assert [is_drawn(language) for language in ["en", "en", "hi"]] == [True, False, True]
