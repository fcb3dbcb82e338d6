import uuid

import pytest

from accounts.models import Player
from games.boards.models import Board, Guess, Result
from tests.helpers import Person, at_once, ist, member, without_tokens


@pytest.mark.parametrize(
    ("difficulty", "pegs", "limit"), [("easy", 4, 10), ("medium", 5, 12), ("hard", 6, 12)]
)
def test_a_new_board_shows_its_shape_and_nothing_else(guest, difficulty, pegs, limit):
    board = guest.open(difficulty=difficulty)
    assert len(Board.objects.get(pk=board.pop("id")).secret) == pegs
    assert board == {
        "mode": "unlimited",
        "difficulty": difficulty,
        "level": difficulty,
        "pegs": pegs,
        "max_guesses": limit,
        "status": "playing",
        "rows": [],
        "secret": None,
        "score": None,
        "points": None,
        "seconds": 0,
        "assisted": False,
        "codes_left": None,
        "date": None,
        "set_aside": False,
        "colours": 6,
        "repeats": True,
    }


def test_the_clock_runs_from_the_first_guess_to_the_win(guest, set_clock):
    board = guest.open(secret="3632")
    set_clock(ist(12, 13))
    board = guest.play(board, "1122", "1344", "3526", "1462")
    set_clock(ist(12, 13, 1, 35))
    guest.play(board, "3632")
    set_clock(ist(12, 15))
    board = guest.read(f"/boards/{board['id']}")
    clues = [(row["exact"], row["misplaced"]) for row in board["rows"]]
    assert clues == [(1, 0), (0, 1), (1, 2), (1, 1), (4, 0)]
    assert (board["secret"], board["score"], board["points"]) == ("3632", 5, 638)
    result = Result.objects.get()
    assert (result.won, result.score, result.points, result.seconds) == (True, 5, 638, 95)


def test_solving_on_the_last_row_wins_and_scores_ten(guest):
    board = guest.win(guesses=10)
    assert (board["status"], board["score"]) == ("won", 10)


@pytest.mark.parametrize(
    ("difficulty", "secret", "limit"), [("easy", "1234", 10), ("hard", "123456", 12)]
)
def test_running_out_of_rows_loses_and_shows_the_secret(guest, difficulty, secret, limit):
    board = guest.play(guest.open(difficulty=difficulty, secret=secret), *[secret[::-1]] * limit)
    assert (board["status"], board["secret"]) == ("lost", secret)
    assert (board["score"], board["points"]) == (limit + 1, 0)


def test_giving_up_is_a_loss(guest):
    board = guest.lose()
    assert (board["status"], board["secret"], board["score"]) == ("lost", "1234", 11)
    assert not Result.objects.get().won


def test_giving_up_before_a_guess_leaves_no_result(guest):
    assert guest.give_up(guest.open()).json()["status"] == "lost"
    assert not Result.objects.exists()


def test_each_difficulty_parks_one_open_round(guest):
    easy = guest.play(guest.open(secret="1234"), "1111")
    assert guest.open(difficulty="hard")["id"] != easy["id"]
    assert guest.open() == easy
    guest.play(easy, "1234")
    assert guest.open()["id"] != easy["id"]


@pytest.mark.parametrize(("turn", "code"), [(1, "5555"), (2, "1234")])
def test_any_stored_guess_can_be_replayed(guest, turn, code):
    board = guest.win()
    assert guest.guess(board, turn, code).json() == board
    assert (Guess.objects.count(), Result.objects.count()) == (2, 1)


@pytest.mark.parametrize("turn", [1, 3, 10**30])
def test_a_stale_or_future_turn_gets_the_current_board(guest, turn):
    board = guest.play(guest.open(secret="1234"), "1111")
    response = guest.guess(board, turn, "2222")
    assert (response.status_code, response.json()["error"]) == (409, "wrong_turn")
    assert response.json()["board"] == board


def test_a_finished_board_takes_nothing_more(guest):
    board = guest.win()
    for response in guest.guess(board, 3, "2222"), guest.give_up(board):
        assert (response.status_code, response.json()["error"]) == (409, "board_finished")
        assert response.json()["board"] == board


@pytest.mark.parametrize(
    "body",
    [
        *({"turn": 1, "code": code} for code in ["123", "12345", "1237", "0123", "1 2 3 4", ""]),
        *({"turn": 1, "code": code} for code in ["１２３４", "1234\n", "12\x004", "12\ud8004"]),
        *({"turn": 1, "code": code} for code in [1234, [1, 2, 3, 4], None]),
        *({"turn": turn, "code": "1234"} for turn in [0, -1, "1", 1.5, True, None]),
        {"code": "1234"},
        {"turn": 1},
        *['{"turn": 1, "code": "12', "[]", "null", "7", b"\xff\xfe\xfd"],
        pytest.param("[" * 50_000, id="deep"),
    ],
    ids=ascii,
)
def test_a_malformed_guess_is_explained_and_spends_nothing(guest, body):
    response = guest.send(f"/boards/{guest.open()['id']}/guesses", body)
    assert response.status_code == 422
    assert response.json().keys() == {"error", "message"}
    assert not Guess.objects.exists()


@pytest.mark.parametrize(
    "body", [{}, {"mode": "race"}, {"mode": "unlimited", "difficulty": "epic"}, {"mode": 1}]
)
def test_an_unknown_mode_or_difficulty_opens_nothing(guest, body):
    assert guest.send("/boards", body).status_code == 422
    assert not Board.objects.exists()


def test_a_body_over_64_kb_spends_nothing(guest):
    body = {"turn": 1, "code": "1234", "padding": "x" * 65_536}
    response = guest.send(f"/boards/{guest.open()['id']}/guesses", body)
    assert (response.status_code, response.json()["error"]) == (413, "too_large")
    assert not Guess.objects.exists()


def test_someone_elses_board_looks_like_one_that_does_not_exist(guest):
    board = guest.open()
    newcomer, other = Person(), Person()
    other.open()
    unknown = other.get(f"/api/boards/{uuid.uuid4()}").json()
    for person in newcomer, other:
        reading = person.get(f"/api/boards/{board['id']}")
        for response in reading, person.guess(board, 1, "1234"), person.give_up(board):
            assert (response.status_code, response.json()) == (404, unknown)
    assert guest.read(f"/boards/{board['id']}") == board


def test_boards_with_equal_clues_answer_alike_whatever_their_secrets(db):
    def everything_seen(secret):
        person = Person()
        board = person.open(secret=secret)
        Player.objects.update(guest_name="Brave Otter")
        responses = [
            person.guess(board, 1, "1122"),
            person.guess(board, 2, "1111"),
            person.guess(board, 2, "3456"),
            person.guess(board, 9, secret),
            person.guess(board, 3, "12"),
            *map(person.get, [f"/api/boards/{board['id']}", "/api/table?mode=unlimited"]),
            *map(person.get, ["/api/stats", "/play/"]),
        ]
        return [
            (
                response.status_code,
                dict(response.headers),
                without_tokens(response.text.replace(board["id"], "")),
            )
            for response in responses
        ]

    assert everything_seen("3456") == everything_seen("6633")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("same_code", [True, False])
def test_eight_threads_sending_one_turn_store_one_row(same_code):
    person = Person()
    board = person.open(secret="1234")
    codes = ["1234"] * 8 if same_code else [f"{a}{b}66" for a in "1234" for b in "56"]
    responses = at_once(*(lambda code=code: person.twin().guess(board, 1, code) for code in codes))
    statuses = sorted(response.status_code for response in responses)
    assert statuses == ([200] * 8 if same_code else [200] + [409] * 7)
    assert (Guess.objects.count(), Result.objects.count()) == (1, same_code)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("mode", ["daily", "unlimited"])
def test_tabs_opening_a_round_together_get_the_same_one(mode):
    person = Person()
    person.open(difficulty="hard")
    boards = at_once(*[lambda: person.twin().open(mode)] * 6)
    assert len({board["id"] for board in boards}) == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_member", [False, True])
def test_a_solo_guess_takes_at_most_eight_queries(is_member, django_assert_num_queries):
    person = member("counted") if is_member else Person()
    person.win()
    board = person.open(secret="1234")
    for queries in [8, *[7] * 8]:  # With BEGIN and COMMIT. The first also starts the clock.
        with django_assert_num_queries(queries):
            board = person.play(board, "5555")
