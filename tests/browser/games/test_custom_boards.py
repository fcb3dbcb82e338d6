from playwright.sync_api import expect

from games.boards.models import Board

NO_PAGE_SCROLL = "document.documentElement.scrollHeight <= innerHeight"


def test_the_largest_board_is_chosen_fits_a_small_phone_and_is_remembered(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).visit("/play/")
    page, use = tab.page, tab.button("Use this board")
    tab.button("Custom board").click()
    tab.expect_text("24 possible codes, and 8 guesses.")
    page.get_by_role("group", name="Pegs").get_by_label("6").check()
    expect(use).to_be_disabled()
    page.get_by_role("dialog").get_by_role("group", name="Colours").get_by_label("8").check()
    page.get_by_label("Colours can repeat").check()
    tab.expect_text("262,144 possible codes")
    flaws = tab.flaws()
    use.click()
    tab.expect_text("Too many codes for the review")
    tab.guess("778812")
    for button in page.locator("[data-controls] button").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    assert page.evaluate(NO_PAGE_SCROLL)
    Board.objects.update(secret="878787")
    tab.guess("878787")
    tab.button("Share").click()
    expect(tab.notice).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("Code Breaker, 6×8\n2/14\n")
    assert flaws + tab.flaws() == []

    tab.visit("/duel/").button("Custom board").click()
    tab.expect_text("262,144 possible codes")
    tab.button("Junior").click()
    use.click()
    expect(page.get_by_role("radio", name="Junior")).to_be_checked()
    tab.button("Start the duel").click()
    tab.button("I’m Player 1").click()
    tab.press(*"112", "Enter")
    expect(tab.notice).to_contain_text("no colour twice")
