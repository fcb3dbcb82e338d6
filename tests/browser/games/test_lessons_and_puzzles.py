import re

from playwright.sync_api import expect

from games.lessons.models import FinishedLesson
from games.puzzles.models import Puzzle
from tests.helpers import ist, wait_for

# The answers to the first four lessons. Where one is empty, a pointing hand shows what to tap.
ANSWERS = ["", "313", "", "111", "", "222", "22", "111", "", "231", "13", "13", "32", "31", "232"]


def open_secret():
    return Puzzle.objects.get(solved_at=None).secret


def follow_the_hand(tab):
    while tab.page.locator("[data-onward]").is_hidden():
        tab.page.locator("button:has(.hand)").click()


def test_a_newcomer_goes_from_the_first_lesson_to_a_solved_puzzle_of_grade_2(tab):
    page, remark = tab.page, tab.page.locator("[data-remark]")
    tab.visit("/learn/").link("Lessons").click()
    page.get_by_role("link", name="1. A dot").click()
    flaws = tab.flaws()
    for number, code in enumerate(ANSWERS):
        if number == 6:  # After three wrong answers the hand appears here too.
            for _ in range(3):
                tab.press("Backspace", "Backspace", *"11", "Enter")
                expect(remark).to_contain_text("row 1 would have a different clue")
            flaws += tab.flaws()
        if code and number != 6:
            tab.press(*code, "Enter")
        else:
            follow_the_hand(tab)
        expect(remark.get_by_role("img", name="Right!")).to_be_visible()
        expect(tab.button("Next")).to_be_focused()
        if number < len(ANSWERS) - 1:
            tab.press("Enter")
    wait_for(lambda: FinishedLesson.objects.count() == 4)

    tab.link("Try a puzzle").click()
    for _ in range(3):
        expect(page.get_by_role("group", name="Your answer")).to_be_visible()
        tab.press(*open_secret(), "Enter")
        expect(tab.result).to_contain_text("A clean solve")
        tab.button("Next puzzle").focus()
        tab.press("Enter")
    expect(tab.link("Grade 2")).to_have_attribute("aria-current", "true")
    tab.button("Hint").click()
    expect(remark.get_by_role("img", name="Left in place 1:")).to_be_visible()
    expect(page.locator('[data-marked="lit"]').first).to_be_visible()
    tab.button("Notepad").click()
    tab.button("Place 1, red").click()
    flaws += tab.flaws()
    page.reload()
    expect(remark).to_contain_text("So ")
    tab.click_colours(open_secret())
    tab.check.click()
    expect(tab.result).to_contain_text("1 try and 1 hint")
    tab.button("Show why").click()
    expect(tab.button("Next step")).to_be_focused()
    assert flaws + tab.flaws() == []


def test_the_hand_leads_a_player_who_picks_a_colour_first(tab):
    tab.page.context.add_cookies(
        [{"name": "settings.placing", "value": "pick", "url": tab.page.url}]
    )
    tab.visit("/lessons/").page.get_by_role("link", name="1. A dot").click()
    tab.page.locator("[data-palette] button:has(.hand)").click()
    expect(tab.page.locator(".slot .hand")).to_be_visible()
    follow_the_hand(tab)
    expect(tab.page.get_by_role("img", name="Right!")).to_be_visible()


def test_a_lessons_notepad_outlasts_a_guess_and_a_reload(tab):
    tab.visit("/lessons/").page.get_by_role("link", name="1. A dot").click()
    follow_the_hand(tab)
    tab.press("Enter")
    tab.button("Notepad").click()
    square = tab.page.get_by_role("button", name="Place 1, red")
    square.click()
    marked = square.get_attribute("aria-label")
    assert marked != "Place 1, red"
    tab.guess("222")
    expect(square).to_have_attribute("aria-label", marked)
    tab.page.reload()
    expect(square).to_have_attribute("aria-label", marked)
    expect(tab.rows).to_have_count(1)


def test_a_rush_survives_a_lost_answer_and_a_reload_and_ends_by_the_servers_clock(tab, set_clock):
    tab.visit("/puzzles/rush/").button("Start").click()
    tab.expect_text("0 solved")
    tab.route("**/answers", lambda route: (route.fetch(), route.abort()), times=1)
    tab.press(*open_secret(), "Enter")
    expect(tab.page.locator("h1")).to_have_text("Solved!")
    expect(tab.notice).to_be_empty()
    tab.page.reload()
    tab.expect_text("1 solved")
    set_clock(ist(12, 12, 5))
    tab.press(*open_secret(), "Enter")
    tab.expect_text("Time is up: 1 puzzle solved")


def test_the_share_line_of_the_days_puzzle_spoils_nothing(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).visit("/puzzles/daily/")
    expect(tab.rows.first).to_be_visible()
    tab.press(*open_secret(), "Enter")
    tab.button("Share").click()
    expect(tab.notice).to_contain_text("Copied")
    assert re.fullmatch(
        r"Code Breaker’s puzzle of the day, 12 March 2031\n"
        r"✅ A clean solve: first try, no hints.\n\S+/puzzles/daily/",
        tab.page.evaluate("navigator.clipboard.readText()"),
    )
