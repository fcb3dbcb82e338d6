from datetime import UTC

import pytest
from time_machine import escape_hatch

from games.boards.models import Board, Result
from games.engine import rules
from games.engine.rules import Variant
from games.engine.solver.position import Position
from games.review import coach, hints
from tests.games.solver.playout import wins_by_turn
from tests.helpers import Person, ist, share_board, start_race, wait_for


def test_following_the_hints_cracks_every_easy_code_in_5625_guesses():
    wins = wins_by_turn(
        Position.on(Variant(4)), lambda position: hints.hint_for(rules.EASY.variant, position.rows)
    )
    assert (wins.total(), sum(turn * count for turn, count in wins.items())) == (1296, 5625)


def test_a_hinted_win_earns_nothing_and_sets_no_best(guest):
    board = guest.open(secret="3632")
    assert guest.hint(board).json() == {"code": "1123", "codes_left": 1296, "turn": 1}
    while board["status"] == "playing":
        board = guest.play(board, guest.hint(board).json()["code"])
    assert (board["status"], board["assisted"], board["points"]) == ("won", True, 0)
    assert guest.read("/stats")["bests"]["easy"]["fewest_guesses"] is None


def test_a_hint_depends_on_the_clues_alone(guest):
    board = guest.play(guest.open(secret="3632"), "1122")
    hint = guest.hint(board).json()
    Board.objects.update(secret="1555")  # It gives the same clue.
    assert guest.hint(board).json() == hint


@pytest.mark.parametrize(
    ("guesses", "rows", "follows"),
    [
        ([], [], "A good first guess tries a few colours, and repeats at least one."),
        (["1155"], [1], "Row 1 has no dots and no rings. So red and purple are not in the code."),
        (["1155", "4444"], [2], "Row 2 has no dots and no rings. So yellow is not in the code."),
        (["1234"], [], "Nothing simple can be crossed out yet. Try a code that fits every row."),
    ],
)
def test_a_nudge_says_where_to_look_and_what_follows_but_not_the_guess(
    guest, guesses, rows, follows
):
    board = guest.play(guest.open(secret="3632"), *guesses)
    nudge = guest.send(f"/boards/{board['id']}/nudge").json()
    assert (nudge["rows"], nudge["follows"], nudge["turn"]) == (rows, follows, len(guesses) + 1)
    assert bool(nudge["removes"]) == bool(rows)
    assert not any("3632"[cell["place"] - 1] == str(cell["colour"]) for cell in nudge["removes"])
    assert ("code" in nudge, Board.objects.get().assisted) == (False, True)


def test_a_nudge_on_hard_needs_no_worker(guest):
    board = guest.play(guest.open(difficulty="hard", secret="654321"), "123456")
    assert guest.send(f"/boards/{board['id']}/nudge").json()["look"] == "Look at row 1."


def test_codes_left_are_told_only_once_the_coach_is_on(guest):
    board = guest.play(guest.open(secret="3632"), "1122")
    assert board["codes_left"] is None
    board = guest.send(f"/boards/{board['id']}/coach").json()
    assert (board["assisted"], board["codes_left"]) == (True, 256)
    assert guest.play(board, "1344")["codes_left"] == 44


@pytest.mark.parametrize(("rows_first", "ranked"), [([], False), (["5555"], True)])
def test_late_help_leaves_a_ranked_zero_and_early_help_no_rank(owner, rows_first, ranked):
    board = owner.play(owner.open(secret="1234"), *rows_first)
    owner.hint(board)
    board = owner.play(board, "6666")
    owner.hint(board)
    owner.play(board, "1234")
    assert Result.objects.values_list("ranked", "points").get() == (ranked, 0)


@pytest.mark.parametrize("action", ["hint", "nudge", "coach"])
def test_there_is_no_coach_where_others_play_the_same_code(owner, friend, set_clock, action):
    boards = [
        owner.open("daily"),
        owner.see(start_race(owner, friend))["board"],
        owner.see(share_board(owner, friend))["board"],
        owner.attempt(friend.challenge()).json(),
    ]
    set_clock(ist(12, 12, 1))
    for board in boards:
        refused = owner.send(f"/boards/{board['id']}/{action}")
        assert (refused.status_code, refused.json()["error"]) == (403, "no_coach")
    assert owner.send(f"/boards/{owner.win()['id']}/{action}").status_code == 409
    assert not Board.objects.filter(assisted=True).exists()


def test_a_heavy_hint_costs_nothing_until_the_worker_gives_it(start_worker, set_clock):
    # The worker dates what it caches by the machine's own clock.
    set_clock(escape_hatch.datetime.datetime.now(UTC))
    guest = Person()
    board = guest.play(guest.open(difficulty="hard", secret="654321"), "112233")
    waiting = guest.hint(board)
    assert (waiting.status_code, waiting.json()["status"]) == (202, "delayed")
    assert not Board.objects.get().assisted

    start_worker()
    wait_for(lambda: guest.hint(board).status_code == 200, 60)
    while board["status"] == "playing":
        board = guest.play(board, wait_for(lambda b=board: guest.hint(b).json().get("code")))
    assert (board["status"], board["assisted"]) == ("won", True)


def test_hints_are_limited(guest):
    board = guest.open()
    assert [guest.hint(board).status_code for _ in range(coach.HINTS.times + 1)][-2:] == [200, 429]


def test_the_coach_stays_off_if_the_board_is_not_where_the_player_thought(owner):
    board = owner.play(owner.open(secret="1234"), "5555")
    refused = owner.send(f"/boards/{board['id']}/coach?turn=1")
    assert (refused.status_code, refused.json()["board"]) == (409, board)
