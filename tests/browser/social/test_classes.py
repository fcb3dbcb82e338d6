import os
from pathlib import Path

from playwright.sync_api import expect

from games.boards.models import Board
from social.classes.models import PICTURES, Assignment, Card
from tests.browser.tab import DESKTOP, look

NAMES = ["Asha Rao", "Ben O'Neil", "प्रिया शर्मा", *(f"Child {n}" for n in range(4, 31))]


def sign_in_by_pictures(tablet, name):
    tablet.page.get_by_role("link", name=name).click()
    tablet.expect_text("Tap your three pictures")
    look(tablet, "class-pictures")
    for key in Card.objects.get(user__pupil_name=name).pictures:
        tablet.button(str(PICTURES[key][1])).click()
    expect(tablet.link(name)).to_be_visible()


def test_a_teacher_sets_up_a_class_whose_pupils_share_a_tablet(new_tab):
    teacher = new_tab(viewport=DESKTOP).sign_up("teacher").visit("/together/")
    teacher.link("Start a club or a class").click()
    teacher.page.get_by_label("The class’s name").fill("3B")
    teacher.press("Enter")
    teacher.link("Add pupils").click()
    rows = "".join(f"{number}\t{name}\n" for number, name in enumerate(NAMES, start=1))
    teacher.page.get_by_label("Paste your class list").fill(f"Class 3B\n\nRoll no\tName\n{rows}")
    teacher.button("Check the names").click()
    teacher.expect_text("Are these 30 names right?")
    look(teacher, "class-preview")
    teacher.button("Yes, make their cards").click()
    expect(teacher.page.locator(".pupil-cards li")).to_have_count(30)
    if folder := os.environ.get("SCREENSHOTS"):
        teacher.page.pdf(path=Path(folder, "cards.pdf"), format="A4")

    teacher.link("‹ 3B").click()
    teacher.link("Set work").click()
    look(teacher, "class-set-work")
    teacher.page.locator("button[value=code]").click()
    teacher.link("Class devices").click()
    teacher.button("Get a code").click()
    Assignment.objects.update(secret="1234")
    tablet = new_tab().visit(f"/class/#{teacher.page.locator('.join-code').inner_text()}")
    tablet.expect_text("Who are you?")
    look(tablet, "class-door")

    for turn, name in enumerate(NAMES[:3], start=1):
        sign_in_by_pictures(tablet, name)
        look(tablet, "class-work")
        tablet.page.get_by_role("link", name="The class’s code").click()
        expect(tablet.slot(1)).to_be_visible()
        expect(tablet.rows).to_have_count(0)
        tablet.guess(*["5555", "6666"][: turn - 1], "1234")
        assert not tablet.visit("/games/").scrolls_sideways()
        expect(tablet.visit("/practice/").slot(1)).to_be_visible()
        expect(tablet.rows).to_have_count(0)
        tablet.guess("1122")
        tablet.visit("/you/")
        is_offline = turn == 2
        tablet.page.context.set_offline(is_offline)
        with tablet.page.expect_event("load"):
            tablet.button("Next pupil").click()
        if is_offline:
            with tablet.page.expect_event("load"):
                tablet.page.evaluate("history.back()")
            assert name not in tablet.page.content()
            tablet.page.context.set_offline(False)
            tablet.visit("/")
        tablet.expect_text("Who are you?")
        if not is_offline:
            tablet.page.go_back()
            tablet.expect_text("Who are you?")
        tablet.visit("/you/").expect_text("Who are you?")

    phone = new_tab().visit(f"/class/#{Card.objects.get(user__pupil_name='Child 4').code}")
    expect(phone.link("Child 4")).to_be_visible()
    teacher.link("‹ 3B").click()
    expect(teacher.page.locator("[data-state=done]")).to_have_text(
        ["1 guess", "2 guesses", "3 guesses"]
    )
    look(teacher, "class-grid")
    assert Board.objects.filter(mode="work").count() == 3
