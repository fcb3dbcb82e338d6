import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Player
from games.engine import rules
from games.engine.solver.position import Position
from social.game_nights.worked_solution import rows_that_fix_the_code
from tests.helpers import member


def sheet_of(night, **headers):
    answer = night.host.get(f"{night.pages}/results.csv", headers=headers)
    assert answer.content.startswith(b"\xef\xbb\xbf")
    assert answer["Content-Disposition"].startswith('attachment; filename="game-night-2031-03-12-')
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"))))


def test_the_spreadsheet_has_every_round_and_outlives_the_room(night):
    priya, _ = night.join(member("प्रिया"), member("omar"))
    night.begin()
    night.wait(12.5)
    night.solve(priya, 3)
    night.order("end-round")
    night.begin("next")
    night.solve(*night.join(member("late")))
    kept = night.order("close")["party"]["night"]
    assert f"/game-night/{kept}/results/" in night.host.get(f"/rooms/{night.room['id']}/").text
    heading, *lines = sheet_of(night)
    assert heading[:6] == ["Place", "Name", "Score", "Seconds", "Codes cracked", "Round 1 score"]
    assert [",".join(line) for line in lines] == [
        "1,late,13,300.0,1,11,300.0,Missed,2,0.0,Cracked",
        "2,प्रिया,14,312.5,1,3,12.5,Cracked,11,300.0,Not cracked",
        "3,omar,22,600.0,0,11,300.0,Not cracked,11,300.0,Not cracked",
    ]
    assert sheet_of(night, accept_language="hi")[0][1] == "नाम"


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(A1)"])
def test_a_name_like_a_formula_stays_text(night, name):
    night.guests(2)
    Player.objects.update(guest_name=name)
    night.begin()
    night.order("end-round")
    assert all(line[1].startswith(f"'{name}") for line in sheet_of(night)[1:])


def test_the_host_sees_a_rounds_rows_and_working_only_once_it_has_ended(night):
    player, _ = night.guests(2)
    night.begin()
    board = player.play_in(night.room, "1122", "3344", "2143")
    assert night.host.get(f"{night.pages}/rounds/1/").status_code == 404
    night.order("end-round")
    assert f"/stats/rounds/{board['id']}/" in night.host.get(f"{night.pages}/rounds/1/").text
    assert night.host.get(f"/stats/rounds/{board['id']}/").status_code == 200
    working = night.host.get(f"{night.pages}/rounds/1/working/").context["working"]
    last = working.steps[-1].grid
    assert [[state for _, state in line].index("placed") for line in last[:4]] == [0, 1, 2, 3]


CODES = st.text("123456", min_size=4, max_size=4)


@settings(max_examples=40)
@given(CODES, st.lists(CODES, max_size=12))
def test_the_workings_rows_fit_only_the_code_and_never_are_it(secret, played):
    rows = rows_that_fix_the_code(
        rules.EASY.variant, secret, [code for code in played if code != secret]
    )
    assert Position.on(rules.EASY.variant, rows).codes() == [secret]
    assert secret not in dict(rows)
