from playwright.sync_api import expect

from games.boards.models import Board
from games.engine.rules import Variant
from games.engine.solver.perfect_play import next_guess
from games.engine.solver.position import Position
from tests.helpers import ist


def open_review(tab):
    tab.page.get_by_role("button", name="See the review").click()
    return tab.page.get_by_role("dialog", name="Review")


def test_the_result_leads_to_a_review_of_every_guess(tab):
    tab.guess("1122", "1344", "3526", "1462", "3632")
    expect(tab.result).to_contain_text("Well played!")
    expect(tab.rows.nth(1)).to_contain_text("Good")
    review = open_review(tab)
    expect(review.locator(".grade")).to_have_text(["Good", "Good", "Good", "Perfect", "Perfect"])
    review.locator("summary").nth(2).click()
    tab.expect_text("What you could know after this row")
    assert tab.flaws() == []

    tab.button("Try again from here").click()
    expect(tab.page.get_by_role("heading", name="Another try")).to_be_visible()
    expect(tab.rows).to_have_count(2)
    tab.guess(Board.objects.get(mode="retry").secret)
    expect(tab.result).to_contain_text("What luck!")
    expect(tab.result).not_to_contain_text("points")


def test_with_no_worker_the_review_says_so_and_comes_when_one_starts(tab, start_worker, set_clock):
    tab.fix_secret("654321", difficulty="hard").guess("112233", "654321")
    review = open_review(tab)
    expect(review.locator("[data-pending]")).to_contain_text("Looking at every guess")
    set_clock(ist(12, 12, 5))
    expect(review).to_contain_text("away or busy")
    start_worker()
    expect(review).to_contain_text("46,656", timeout=60_000)


def test_the_coach_explains_itself_then_counts_warns_and_hints(tab):
    tab.fix_secret("3632").guess("1122")
    coach = tab.page.locator("[data-coach]")
    for answer in "Not now", "Turn it on":
        assert not Board.objects.get().assisted
        tab.button("Coach").click()
        tab.expect_text("it earns 0 points and sets no record")
        tab.button(answer).click()
    expect(coach).to_contain_text("256 codes left")
    tab.guess("1344")
    tab.press(*"1555")
    expect(coach).to_contain_text("This contradicts row 2")
    assert tab.flaws() == []
    tab.button("Hint").click()
    expect(coach).to_contain_text("Look at row 2.")
    expect(tab.page.locator(".pointed-at")).to_have_count(1)
    tab.button("More").click()
    expect(coach).to_contain_text("Row 2 has no dots")
    expect(tab.page.locator(".struck-out")).to_have_count(4)
    tab.expect_draft("1555")
    tab.button("Show").click()
    tab.expect_draft(next_guess(Position.on(Variant(4), Board.objects.get().clues)))

    tab.page.reload()
    expect(coach).to_contain_text("44 codes left")
    tab.press(*["Backspace"] * 4)
    tab.guess("3632")
    expect(tab.result).to_contain_text("Assisted by the coach")
    tab.button("Play again").click()
    expect(coach).to_be_hidden()


def test_what_if_compares_any_guess_with_the_row_that_was_played(tab):
    tab.guess("1111", "1122", "3632")
    tab.page.locator("[data-open-review]").click()
    tab.link("What if…?").first.click()
    tab.expect_text("Row 1 was")
    tab.route("**/what-if?*", lambda route: route.abort(), times=1)
    tab.press(*"1123", "Enter")
    tab.expect_text("No connection")
    tab.button("Try it").click()
    tab.expect_text("Perfect! No guess is better.")
    expect(tab.page.locator(".clue-groups li")).to_have_count(14)
    tab.press("5")
    tab.expect_draft("5---")
    assert tab.flaws() == []
    tab.link("Next row").click()
    expect(tab.rows).to_have_count(1)
