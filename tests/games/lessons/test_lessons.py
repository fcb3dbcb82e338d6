import json

import pytest

from games.engine.rules import Variant, clue_for
from games.engine.solver.position import Position
from games.lessons.course import BY_SLUG, LESSONS
from tests.helpers import Person

TASKS = {f"{lesson.slug}-{n}": task for lesson in LESSONS for n, task in enumerate(lesson.tasks)}


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_a_task_can_be_done_and_is_as_its_words_say(task):
    variant = Variant(task.pegs, task.colours)
    left = Position.on(variant, [(row, clue_for(task.secret, row)) for row in task.rows.split()])
    is_right = {
        "earn": lambda code: clue_for(task.secret, code) == task.clue,
        "fit": left.allows,
        "crack": lambda code: code == task.secret,
        "split": lambda code: max(left.split(code).values()) <= task.most,
    }[task.kind]
    assert any(map(is_right, [task.guide] if task.guide else Position.on(variant).codes()))
    if task.kind == "fit":
        assert (len(left) > 1) == ("Build" in task.text or "Now fit" in task.text)


def finish(person, slug):
    return person.send(f"/lessons/{slug}", method="put")


def test_progress_is_kept_shown_merged_and_exported(owner):
    guest = Person()
    for slug in "rings", "dots", "dots":
        finish(guest, slug)
    assert f"2 of {len(LESSONS)} finished" in guest.get("/learn/").text
    finish(owner, "dots")
    guest.sign_in("owner")
    guest.merge()
    assert owner.read("/lessons")["finished"] == ["dots", "rings"]
    download = json.loads(b"".join(owner.get("/accounts/export/").streaming_content))
    assert {lesson["slug"] for lesson in download["lessons"]} == {"dots", "rings"}
    assert finish(owner, "juggling").status_code == 404


def test_the_review_leads_to_the_lesson_for_its_slip(guest):
    board = guest.play(guest.open(secret="1123"), "6666", "1123")
    assert 'href="/lessons/?lesson=opening"' in guest.get(f"/stats/rounds/{board['id']}/").text
    assert {"opening", "fit", "split"} <= BY_SLUG.keys()
