import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.puzzles.models import Puzzle
from games.review import reviews
from social.classes.models import Assignment
from tests.helpers import ist
from tests.social.clubs.helpers import add_pupils, new_class, set_work, signed_in


def solve(pupil, grade, wrong=0):
    puzzle = Puzzle.objects.get(pk=pupil.send("/puzzles", {"grade": grade}).json()["id"])
    others = [code for code in puzzle.guesses * 4 if code != puzzle.secret][:wrong]
    Puzzle.objects.filter(pk=puzzle.pk).update(wrong_answers=len(others))
    if not wrong:
        assert pupil.send(f"/puzzles/{puzzle.pk}/answers", {"code": puzzle.secret}).json()["secret"]


def set_one_of_each(teacher, club):
    set_work(teacher, club, "daily", due="2031-03-12")
    set_work(teacher, club, "lessons", due="2031-03-13", lessons=["dots", "blanks"])
    set_work(teacher, club, "puzzles", due="2031-03-14", grade=2, puzzles=2)
    set_work(teacher, club, "code", due="2031-03-15", difficulty="easy")
    Assignment.objects.filter(kind="code").update(secret="1234")
    return f"/set-work/{Assignment.objects.get(kind='code').pk}"


def test_the_grid_and_the_csv_say_what_each_pupil_did(owner, set_clock):
    club, (keen, stuck, idle) = new_class(owner, "=1+1", "007", "प्रिया")
    solve(idle, 2)  # Before the work was set.
    set_clock(ist(12, 13))
    code = set_one_of_each(owner, club)
    keen.win("daily", 4)
    for lesson in "dots", "blanks":
        keen.send(f"/lessons/{lesson}", method="put")
    for grade in 1, 2, 3:
        solve(keen, grade)
    keen.play(keen.send(f"{code}/attempt").json(), "1122", "1234")
    stuck.lose("daily")
    stuck.send("/lessons/blanks", method="put")
    solve(stuck, 2)
    solve(stuck, 2, wrong=3)
    stuck.play(stuck.send(f"{code}/attempt").json(), "1122")

    sheet = owner.get(f"{club['url']}work.csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(sheet))) == [
        [
            "Name",
            "2031-03-12 Daily code",
            "2031-03-13 2 lessons",
            "2031-03-14 2 puzzles, grade 2",
            "2031-03-15 The class’s code, Easy",
        ],
        ["'007", "Not cracked", "1 of 2", "1 of 2", "Still trying"],
        ["'=1+1", "4 guesses", "Done", "Done", "2 guesses"],
        ["प्रिया", "Not begun", "Not begun", "Not begun", "Not begun"],
    ]
    page = owner.get(club["url"]).context
    assert {cell.assignment.kind: cell.state for cell in page["grid"][0][1]} == {
        "daily": "stuck",
        "lessons": "begun",
        "puzzles": "stuck",
        "code": "begun",
    }
    assert [done for _work, _title, done in page["columns"]] == [1] * 4
    assert "/lessons/?lesson=dots" in stuck.get("/games/").text


def test_late_work_stays_on_the_list_and_a_missed_daily_leads_to_the_archive(owner, set_clock):
    club, (asha,) = new_class(owner, "Asha")
    owner.win("daily")
    set_work(owner, club, "daily", due="2031-03-12")
    set_work(owner, club, "daily", due="2031-03-20")
    assert "has set you some work" in asha.get("/inbox/").text
    set_clock(ist(14, 12))
    page = asha.get("/games/").text
    assert (page.count("hub-card set-work"), "/archive/2031-03-12/" in page) == (1, True)
    assert ">late<" in owner.get(club["url"]).text
    assert "(late)" in asha.get("/games/").text


def test_work_that_was_due_before_a_pupil_joined_is_not_theirs(owner, set_clock):
    club, _ = new_class(owner, "Asha")
    for day in 13, 14:
        set_clock(ist(day, 9))
        set_work(owner, club, "lessons", due=f"2031-03-{day}", lessons=["dots"])
    set_clock(ist(14, 12))
    (ben,) = [signed_in(each) for each in add_pupils(owner, club, "Ben") if each["name"] == "Ben"]
    set_clock(ist(15, 12))
    grid = owner.get(club["url"]).context["grid"]
    assert [[(cell.in_words, cell.is_late) for cell in row] for _pupil, row in grid] == [
        [("Not begun", True), ("Not begun", True)],
        [("Not begun", True), ("Joined later", False)],
    ]
    assert ben.get("/games/").text.count("hub-card set-work") == 1


@pytest.mark.parametrize(
    "form",
    [
        {"kind": "lessons", "due": "2031-03-13"},
        {"kind": "daily", "due": "2031-03-11"},
        {"kind": "puzzles", "due": "2031-03-13", "grade": 6, "puzzles": 1},
        {"kind": "code", "due": "soon", "difficulty": "easy"},
    ],
)
def test_bad_work_is_explained_and_not_set(owner, form):
    club, _ = new_class(owner, "Asha")
    page = owner.post(f"{club['url']}work/", form)
    assert (page.status_code, "errorlist" in page.text) == (422, True)
    assert not Assignment.objects.exists()


def test_the_teacher_sees_the_commonest_slip_and_reviews_but_no_live_daily(owner):
    club, everyone = new_class(owner, "Asha", "Ben")
    boards = [each.play(each.open(secret="3632"), "1111", "3632") for each in everyone]
    daily = everyone[0].win("daily")
    reviews.catch_up()
    page = owner.get(club["url"])
    assert page.context["slip"] == ("weak_opening", 2)
    assert "?lesson=opening" in page.text
    rounds = f"{club['url']}pupils/{everyone[0].user.pk}"
    assert "Asha" in owner.get(f"{rounds}/{boards[0]['id']}/").text
    assert owner.get(f"{rounds}/{boards[1]['id']}/").status_code == 404
    assert owner.get(f"{rounds}/{daily['id']}/").status_code == 409
    owner.win("daily")
    assert owner.get(f"{rounds}/{daily['id']}/").status_code == 200


def test_the_grid_makes_as_many_queries_for_many_pupils_as_for_few(owner):
    club, _ = new_class(owner, "Asha")
    code, counts = set_one_of_each(owner, club), []
    for names in "Ben", "Cy\nDev\nEsha":
        for pupil in map(signed_in, add_pupils(owner, club, names)):
            pupil.win("daily")
            pupil.play(pupil.send(f"{code}/attempt").json(), "1234")
            solve(pupil, 2)
        owner.get(club["url"])
        with CaptureQueriesContext(connection) as queries:
            owner.get(club["url"])
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_work_that_is_removed_leaves_the_inbox(owner):
    club, (asha,) = new_class(owner, "Asha")
    set_work(owner, club, "code", difficulty="easy")
    assert len(asha.read("/inbox")["lines"]) == 1
    owner.post(f"{club['url']}work/", {"remove": Assignment.objects.get().pk})
    assert asha.read("/inbox")["lines"] == []
