import json

import pytest

from games.engine.rules import clue_for
from games.puzzles.models import Ladder, Puzzle
from games.review import reviews
from tests.helpers import Person, at_once, ist, without_tokens


def new(person, **asked):
    answer = person.send("/puzzles", asked)
    assert answer.status_code == 200, answer.content
    return answer.json()


def secret_of(puzzle):
    return Puzzle.objects.get(pk=puzzle["id"]).secret


def answer(person, puzzle, code):
    return person.send(f"/puzzles/{puzzle['id']}/answers", {"code": code})


def solve(person, puzzle):
    return answer(person, puzzle, secret_of(puzzle)).json()


def miss(person, puzzle):
    return answer(person, puzzle, puzzle["rows"][0]["code"]).json()


def hint(person, puzzle, query=""):
    return person.send(f"/puzzles/{puzzle['id']}/hint{query}")


def grades_after(person, moves):
    """c is a clean solve, m a solve after a miss, and h one after a hint."""
    grades = ""
    for move in moves:
        puzzle = new(person)
        if move != "c":
            (miss if move == "m" else hint)(person, puzzle)
        grades += str(solve(person, puzzle)["ladder"]["grade"])
    return grades


@pytest.mark.parametrize(
    ("moves", "grades"),
    [
        ("cccccc", "112223"),
        ("cchccc", "111112"),
        ("ccmccc", "111112"),
        ("cccmcmm", "1122221"),
        ("cccmhm", "112221"),
        ("mmm", "111"),
    ],
)
def test_three_clean_solves_move_up_and_two_misses_down(guest, moves, grades):
    assert grades_after(guest, moves) == grades


def test_any_grade_can_be_picked_and_each_keeps_its_open_puzzle(guest):
    top = new(guest, grade=5)
    assert (top["pegs"], top["colours"], top["status"], top["secret"]) == (5, 6, "open", None)
    assert new(guest)["grade"] == 1
    assert new(guest, grade=5) == top
    solve(guest, top)
    assert grades_after(guest, "cccmm") == "55554"


def test_a_hint_on_the_puzzle_that_moved_a_player_down_does_not_move_them_back(guest):
    solve(guest, miss(guest, new(guest, grade=3)))
    puzzle = miss(guest, new(guest))
    hint(guest, puzzle)
    assert solve(guest, puzzle)["ladder"] == {"grade": 2, "run": 0}


def test_a_wrong_answer_names_a_row_that_it_breaks_and_play_goes_on(guest):
    puzzle = new(guest, grade=3)
    for code in {"1111", "1234", "6543", *(row["code"] for row in puzzle["rows"])} - {
        secret_of(puzzle)
    }:
        told = answer(guest, puzzle, code).json()
        row = puzzle["rows"][told["breaks"] - 1]
        assert clue_for(code, row["code"]) != (row["exact"], row["misplaced"])
        assert (told["status"], told["secret"]) == ("open", None)
    solved = solve(guest, puzzle)
    assert (solved["secret"], solved["breaks"], solved["clean"]) == (secret_of(puzzle), None, False)
    assert miss(guest, puzzle)["error"] == "puzzle_solved"
    assert guest.read(f"/puzzles/{puzzle['id']}/explanation")[-1]["done"]


def test_an_open_puzzles_answer_is_in_no_response(guest):
    puzzle = new(guest, grade=5)
    answers = [
        puzzle,
        miss(guest, puzzle),
        hint(guest, puzzle).json(),
        guest.read(f"/puzzles/{puzzle['id']}"),
    ]
    answers += [guest.get(f"/api/puzzles/{puzzle['id']}/explanation").json()]
    download = json.loads(b"".join(guest.get("/accounts/export/").streaming_content))
    assert len(download["puzzles"]) == 1
    assert f'"{secret_of(puzzle)}"' not in json.dumps([answers, download])
    page = without_tokens(guest.get("/puzzles/?grade=5").text)
    Puzzle.objects.update(secret="11111")
    assert without_tokens(guest.get("/puzzles/?grade=5").text) == page


def test_hints_come_a_step_at_a_time_and_a_repeat_gives_none_away(guest):
    puzzle = new(guest, grade=5)
    first = hint(guest, puzzle, "?step=1").json()
    assert hint(guest, puzzle, "?step=1").json() == first
    steps = [first, hint(guest, puzzle, "?step=9").json()]
    assert new(guest, grade=5)["hints"] == steps
    while not steps[-1]["done"]:
        steps.append(hint(guest, puzzle).json())
    assert hint(guest, puzzle).json() == steps[-1]
    assert sum(len(step["removes"]) for step in steps) == 5 * 5
    assert not solve(guest, puzzle)["clean"]


@pytest.mark.parametrize("body", [{"grade": 0}, {"grade": 6}, {"grade": "2"}, {"kind": "rush"}])
def test_a_grade_or_kind_that_does_not_exist_is_refused(guest, body):
    assert guest.send("/puzzles", body).status_code == 422


@pytest.mark.parametrize("code", ["", "1", "444", "12345"])
def test_a_malformed_answer_is_no_miss(guest, code):
    puzzle = new(guest)
    assert answer(guest, puzzle, code).json()["error"] == "bad_code"
    assert solve(guest, puzzle)["clean"]


def test_no_puzzle_comes_again_soon_even_in_other_colours(guest, set_clock):
    for minute in range(31):
        set_clock(ist(12, 13, minute))
        solve(guest, new(guest, grade=1))
    assert len({puzzle.spec.likeness for puzzle in Puzzle.objects.all()}) == 31


def test_a_double_tap_opens_one_puzzle_and_counts_once(transactional_db, owner):
    one, other = at_once(*[lambda: new(owner)] * 2)
    assert one == other
    assert [each["status"] for each in at_once(*[lambda: solve(owner, one)] * 2)] == ["solved"] * 2
    puzzle = new(owner)
    assert Ladder.objects.get().run == 1
    assert [each["wrong_answers"] for each in at_once(*[lambda: miss(owner, puzzle)] * 2)] == [1, 1]


def test_the_puzzle_of_the_day_is_everybodys_until_indias_midnight(guest, owner, set_clock):
    today = new(guest, kind="daily")
    assert new(owner, kind="daily")["rows"] == today["rows"]
    assert solve(guest, today)["ladder"] is None
    assert new(guest, kind="daily")["status"] == "solved"
    assert "1 player has solved it" in owner.get("/learn/").text
    set_clock(ist(15, 0))
    saturday = new(guest, kind="daily")
    assert (today["grade"], saturday["grade"], saturday["status"]) == (3, 4, "open")


def test_a_rush_is_timed_by_the_server_and_keeps_a_best(guest, set_clock):
    rush = guest.send("/rushes").json()
    assert guest.send("/rushes").json() == rush
    assert hint(guest, rush["puzzle"]).json()["error"] == "no_hints"
    for _ in range(4):
        solved, rush = rush["puzzle"], solve(guest, rush["puzzle"])["rush"]
    assert solve(guest, solved)["rush"] == rush
    assert (rush["solved"], rush["puzzle"]["grade"], rush["best_before"]) == (4, 2, None)
    for _ in range(2):
        assert miss(guest, rush["puzzle"])["rush"]["ends_at"] == "2031-03-12T06:32:50Z"
    set_clock(ist(12, 12, 2, 50))
    assert solve(guest, rush["puzzle"])["error"] == "time_up"
    ended = guest.read(f"/rushes/{rush['id']}")
    assert (ended["status"], ended["solved"], ended["puzzle"]) == ("over", 4, None)
    assert guest.send("/rushes").json()["best_before"] == 4
    assert (Puzzle.objects.count(), Ladder.objects.count()) == (1, 0)


def test_your_own_is_a_position_where_one_code_was_left_and_missed(guest):
    known = ["1122", "1111", "1344", "3526", "1462"]
    guest.play(guest.open(secret="3632"), *known, "3632")
    reviews.catch_up()
    assert guest.send("/puzzles", {"kind": "own"}).json()["error"] == "no_own_puzzle"
    missed = guest.play(guest.open(secret="3632"), *known, "3633", "3632")
    reviews.catch_up()
    assert 'href="/puzzles/own/"' in guest.get(f"/stats/rounds/{missed['id']}/").text
    puzzle = new(guest, kind="own")
    assert {row["code"] for row in puzzle["rows"]} <= set(known) - {"1111"}
    assert answer(guest, puzzle, "3632").json()["status"] == "solved"
    assert "No missed codes" in guest.get("/puzzles/own/").text


def test_a_merge_keeps_the_higher_grade_and_the_solved_day(owner):
    guest = Person()
    grades_after(guest, "ccc")
    solve(guest, new(guest, kind="daily"))
    new(guest)
    kept = new(owner, grade=2)
    new(owner, kind="daily")
    grades_after(owner, "c")
    guest.sign_in("owner")
    guest.merge()
    assert new(owner) == kept
    assert new(owner, kind="daily")["status"] == "solved"
