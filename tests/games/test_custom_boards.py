import re
from itertools import combinations
from random import Random

import numpy as np
import pytest

from games.boards.models import Board, Result
from games.engine import rules
from games.engine.solver import space
from games.review import reviews
from leaderboards import tasks
from leaderboards.models import Entry
from tests.games.puzzles.test_generator import clue
from tests.helpers import ist
from tests.services import ROOT

JUNIOR = {"difficulty": "custom", "pegs": 3, "colours": 4, "repeats": False}
SUPER = {"difficulty": "custom", "pegs": 5, "colours": 8}
LARGEST = {"difficulty": "custom", "pegs": 6, "colours": 8}


def open_board(person, shape, secret):
    board = person.send("/boards", {"mode": "unlimited", **shape}).json()
    Board.objects.filter(pk=board["id"]).update(secret=secret)
    return board


def test_both_clue_functions_agree_with_an_oracle_on_every_shape_and_few_shapes_are_kept():
    chance = Random(1)
    for level in rules.CUSTOM.values():
        shape = space.space_of(level.pegs, level.colours, level.repeats)
        assert len(shape.codes) == level.variant.codes
        secrets = np.array(chance.choices(shape.codes, k=20))
        for guess in map(shape.text, chance.choices(shape.codes, k=5)):
            expected = [clue(shape.text(secret), guess) for secret in secrets]
            assert [rules.clue_for(shape.text(secret), guess) for secret in secrets] == expected
            assert list(zip(*shape.clues(guess, secrets), strict=True)) == expected
    assert len(rules.CUSTOM) == 37
    kept = space._kept_space.cache.values()
    assert 0 < sum(each.size_in_bytes() for each in kept) <= space.KEPT_BYTES


def test_the_rows_follow_from_the_size_as_they_do_for_the_difficulties():
    for level in rules.DIFFICULTIES.values():
        twin = rules.custom(level.pegs, 6, True)
        assert (twin.max_guesses, twin.base_points) == (level.max_guesses, level.base_points)
    assert [rules.CUSTOM[name].max_guesses for name in ("3x4n", "4x6n", "5x8", "6x8")] == [
        8,
        10,
        12,
        14,
    ]


@pytest.mark.parametrize(
    ("shape", "says"),
    [
        ({"pegs": 5, "colours": 4, "repeats": False}, "at least as many colours"),
        *(({"pegs": pegs}, "3 to 6 pegs") for pegs in (0, 2, 7)),
        *(({"pegs": 4, "colours": colours}, "4 to 8 colours") for colours in (3, 9)),
    ],
)
def test_an_impossible_board_is_told_why(guest, shape, says):
    for path, body in (
        ("/boards", {"mode": "unlimited"}),
        ("/rooms", {"kind": "race"}),
        ("/challenges", {"code": "1234"}),
    ):
        answer = guest.send(path, {"difficulty": "custom", **shape, **body})
        assert (answer.status_code, says in answer.json()["message"]) == (422, True)


def test_a_repeat_on_a_board_without_them_costs_no_row(guest):
    board = open_board(guest, JUNIOR, "421")
    assert (board["difficulty"], board["level"], board["max_guesses"]) == ("custom", "3x4n", 8)
    assert [guest.guess(board, 1, code).status_code for code in ("112", "125", "123")] == [
        422,
        422,
        200,
    ]
    assert (
        guest.read("/table?mode=unlimited&difficulty=custom&pegs=3&colours=4&repeats=false")[
            "board"
        ]["id"]
        == board["id"]
    )
    assert guest.get("/play/").context["table"].level == "3x4n"


def test_each_board_has_its_own_bests_and_touches_no_other_figure(owner):
    before = owner.read("/stats")
    owner.play(open_board(owner, SUPER, "87878"), "11111", "12345", "87878")
    better = owner.play(open_board(owner, SUPER, "87878"), "11111", "87878")
    owner.play(open_board(owner, {"difficulty": "custom", "pegs": 4}, "1234"), "1111", "1234")
    after = owner.read("/stats")
    assert {name: best["fewest_guesses"] for name, best in after["custom_bests"].items()} == {
        "5x8": 2,
        "4x6": 2,
    }
    assert after | {"custom_bests": {}, "records": {}} == before | {"records": {}}
    assert after["records"].keys() - before["records"].keys() == after["custom_bests"].keys()
    assert after["records"]["easy"] == before["records"]["easy"]
    table = owner.read(
        f"/table?mode=unlimited&difficulty=custom&pegs=5&colours=8&round={better['id']}"
    )
    assert table["new_bests"] == ["most_points", "fewest_guesses"]
    assert 'href="?difficulty=5x8"' in owner.get("/you/").text
    tasks.rebuild_leaderboards()
    assert not Entry.objects.exists()
    assert not Result.objects.filter(ranked=True).exists()


def test_review_coach_and_bots_work_on_a_small_board(guest):
    board = guest.play(open_board(guest, JUNIOR, "421"), "123")
    assert len(set(guest.hint(board).json()["code"])) == 3
    guest.play(board, "421")
    assert guest.review(board).json()["rows"][0]["cost"] == 0
    assert guest.get(f"/stats/rounds/{board['id']}/").context["story"]
    room = guest.send("/rooms", {"kind": "race", "bot": 5, **JUNIOR}).json()
    assert (room["difficulty"], room["board"]["repeats"]) == ("custom", False)


def test_above_50000_codes_they_say_why_they_are_absent(guest):
    board = guest.play(open_board(guest, LARGEST, "878787"), "112233")
    refused = [guest.hint(board), guest.send("/rooms", {"kind": "race", "bot": 1, **LARGEST})]
    guest.play(board, "878787")
    refused += [guest.review(board), guest.send(f"/boards/{board['id']}/retry", {"turn": 2})]
    assert {answer.json()["error"] for answer in refused} == {"board_too_large"}
    assert "over 50,000 codes" in guest.get(f"/stats/rounds/{board['id']}/").text
    assert not reviews.unreviewed().exists()


@pytest.mark.parametrize("kind", ["race", "coop", "party"])
def test_every_room_can_be_played_on_one(owner, friend, set_clock, kind):
    room = owner.send("/rooms", {"kind": kind, **LARGEST}).json()
    friend.act(room, "join")
    owner.act(room, "start")
    set_clock(ist(12, 12, 0, 20))
    assert friend.play_in(room, "887766")["rows"][0]["code"] == "887766"
    assert friend.get(f"/rooms/{room['id']}/").status_code == 200


def test_a_challenge_can_be_built_on_one(owner, guest):
    challenge = owner.send(
        "/challenges", {"code": "871", "difficulty": "custom", "colours": 8}
    ).json()
    assert guest.play(guest.attempt(challenge).json(), "871")["status"] == "won"
    assert "3×8" in owner.get(challenge["url"]).text
    assert owner.send("/challenges", {"code": "112", **JUNIOR}).json()["error"] == "bad_code"


# Machado, Oliveira and Fernandes (2009), for full protanopia, deuteranopia and tritanopia.
VISIONS = [
    np.eye(3),
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
]
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def in_lab(colour, vision):
    srgb = np.array(list(bytes.fromhex(colour))) / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    xyz = TO_XYZ @ np.clip(vision @ linear, 0, 1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y, 500 * (x - y), 200 * (y - z)])


def test_all_eight_colours_stay_apart_under_simulated_colour_blindness():
    palette = {}
    for styles in "games/static/games/pegs.css", "ui/static/site/styles/dark.css":
        names = "red|blue|green|yellow|purple|orange|pink|black"
        palette |= dict(re.findall(rf"--({names}): #(\w{{6}})", (ROOT / styles).read_text()))
        assert len(palette) == 8
        for vision in VISIONS:
            seen = [in_lab(colour, vision) for colour in palette.values()]
            assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 20
