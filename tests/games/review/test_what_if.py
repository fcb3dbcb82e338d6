import re
from collections import Counter
from datetime import UTC
from itertools import product

import pytest
from time_machine import escape_hatch

from games.boards.models import Board
from games.engine.rules import clue_for
from games.review import reviews
from tests.helpers import Person, wait_for


def what_if(person, board, turn, code):
    return person.get(f"/api/boards/{board['id']}/what-if", {"turn": turn, "code": code})


def costs(figures):
    return figures["cost"], figures["estimated_cost"]


@pytest.fixture
def board(guest):
    return guest.play(guest.open(secret="3632"), "1111", "1122", "1344", "3526", "3632")


def test_it_agrees_with_the_review_on_every_row_and_its_perfect_guess(guest, board):
    for row, figures in zip(board["rows"], guest.review(board).json()["rows"], strict=True):
        assert costs(what_if(guest, board, row["turn"], row["code"]).json()) == costs(figures)
        assert what_if(guest, board, row["turn"], figures["perfect_code"]).json()["cost"] == 0


def test_its_groups_are_those_of_the_codes_that_were_left(guest, board):
    left = [
        code
        for code in map("".join, product("123456", repeat=4))
        if all(clue_for(code, row) == clue_for("3632", row) for row in ["1111", "1122"])
    ]
    groups = what_if(guest, board, 3, "2345").json()["groups"]
    found = {(group["exact"], group["misplaced"]): group["codes"] for group in groups}
    assert found == Counter(clue_for(code, "2345") for code in left)
    assert list(found.values()) == sorted(found.values(), reverse=True)


def test_the_worker_judges_a_large_board_as_its_review_does(start_worker, set_clock):
    # The worker dates what it caches by the machine's own clock.
    set_clock(escape_hatch.datetime.datetime.now(UTC))
    guest = Person()
    rows = ["11223", "11111", "34455", "25613", "36142"]
    board = guest.play(guest.open(difficulty="medium", secret="36142"), *rows)
    reviewed = reviews.ensure_review(Board.objects.get()).rows
    start_worker()

    def answer(turn):
        return what_if(guest, board, turn, rows[turn - 1]).json()

    wait_for(lambda: "groups" in answer(1), seconds=60)
    for turn, figures in enumerate(reviewed, start=1):
        wait_for(lambda turn=turn: "groups" in answer(turn))
        assert costs(answer(turn)) == costs(figures)
    assert {figures["cost"] is None for figures in reviewed} == {True, False}


@pytest.mark.parametrize(
    ("turn", "code", "error"),
    [
        (0, "1234", "no_such_row"),
        (6, "1234", "no_such_row"),
        (1, "123", "bad_code"),
        (1, "1237", "bad_code"),
    ],
)
def test_a_row_or_code_that_the_round_cannot_have_is_refused(guest, board, turn, code, error):
    assert what_if(guest, board, turn, code).json()["error"] == error


def test_it_is_refused_wherever_the_review_is(guest, owner, board):
    playing = guest.play(guest.open(secret="1234"), "5555")
    sealed = guest.lose("daily")
    Board.objects.filter(pk=sealed["id"]).update(sealed=True)
    huge = guest.send(
        "/boards", {"mode": "unlimited", "difficulty": "custom", "pegs": 6, "colours": 8}
    )
    huge = guest.give_up(guest.play(huge.json(), "112233")).json()
    for person, each in (owner, board), (guest, playing), (guest, sealed), (guest, huge):
        refusal = person.review(each)
        asked = what_if(person, each, 1, each["rows"][0]["code"])
        assert (asked.status_code, asked.json()) == (refusal.status_code, refusal.json())
        page = person.get(f"/stats/rounds/{each['id']}/what-if/1/")
        assert page.status_code == refusal.status_code >= 400


@pytest.mark.parametrize(
    ("guesses", "turn"),
    [("1111 1122 3632", 2), ("1122 1344 3526 1462 3633 3632", 4), ("1155 1234 3632", 2)],
)
def test_the_review_offers_the_nearest_row_that_can_be_tried_again(guest, guesses, turn):
    board = guest.play(guest.open(secret="3632"), *guesses.split())
    lead = guest.get(f"/stats/rounds/{board['id']}/").text.partition("Row by row")[0]
    assert re.findall(r"/retry/(\d+)/", lead) == [str(turn)]
    assert guest.post(f"/stats/rounds/{board['id']}/retry/{turn}/").status_code == 302
