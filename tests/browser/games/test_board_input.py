import pytest
from playwright.sync_api import expect

from games.boards.models import Guess
from tests.browser.tab import DESKTOP


def test_five_taps_from_landing_check_a_guess(new_tab):
    tab = new_tab(has_touch=True, is_mobile=True).visit("/")
    for target in [*map(tab.colour, "1122"), tab.check]:
        target.tap()
    expect(tab.rows.get_by_role("button")).to_have_accessible_name(
        "Guess 1: red, red, blue, blue. 1 in the right place, 0 in the wrong place."
    )
    expect(tab.status).to_have_text("Saved", use_inner_text=True)


def test_two_quick_taps_give_two_pegs_and_no_zoom(new_tab):
    tab = new_tab(has_touch=True, is_mobile=True).visit("/")
    box = tab.colour("3").bounding_box()
    for _ in range(2):
        tab.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    tab.expect_draft("33--")
    assert tab.page.evaluate("visualViewport.scale") == 1
    expect(tab.colour("3")).to_have_css("touch-action", "manipulation")


def test_the_last_row_of_hard_and_its_controls_fit_a_small_phone(tab):
    tab.fix_secret("666666", difficulty="hard")
    place_of_check = tab.check.bounding_box()
    tab.guess(*(f"1122{a}{b}" for a in "12" for b in "123456" if a + b != "26"))
    for part in tab.rows.first, tab.page.get_by_role("group", name="Guess 12 of 12"):
        expect(part).to_be_in_viewport(ratio=0.99)
    for control in [*map(tab.colour, "123456"), tab.check, tab.button("Undo")]:
        expect(control).to_be_in_viewport(ratio=1)
        assert min(control.bounding_box()[side] for side in ("width", "height")) >= 44
    assert tab.check.bounding_box() == place_of_check
    assert tab.page.evaluate("document.documentElement.scrollHeight") == 640


def test_any_peg_can_be_replaced_and_each_edit_undone(tab):
    tab.click_colours("1234")
    tab.slot(2).click()
    tab.click_colours("6")
    tab.expect_draft("1634")
    for before in "1234", "123-":
        tab.button("Undo").click()
        tab.expect_draft(before)
    assert not Guess.objects.exists()


def test_checking_a_short_row_says_why_not(tab):
    tab.press(*"12", "Enter")
    expect(tab.notice).to_have_text("Fill all 4 slots first.")
    tab.expect_draft("12--")


def test_the_other_placing_style_picks_a_colour_first(tab):
    tab.visit("/settings/")
    with tab.page.expect_response("**/api/settings"):
        tab.page.get_by_label("Pick a colour").check()
    tab.visit("/").click_colours("5")
    tab.expect_draft("----")
    tab.slot(2).click()
    tab.slot(4).click()
    tab.expect_draft("-5-5")
    for colour, slot in ("5", 1), ("2", 3):
        tab.click_colours(colour)
        tab.slot(slot).click()
    tab.expect_draft("5525")


def test_enter_on_the_check_button_stores_one_guess(tab):
    sent = []
    tab.page.on("request", lambda request: sent.append(request.url.rpartition("/")[2]))
    tab.click_colours("1122")
    tab.check.focus()
    tab.press("Enter")
    expect(tab.rows).to_have_count(1)
    assert (Guess.objects.count(), sent.count("guesses")) == (1, 1)


def test_enter_after_clicking_colours_checks_and_adds_no_peg(tab):
    tab.click_colours("1122")
    tab.press("Enter")
    expect(tab.rows).to_have_count(1)
    tab.expect_draft("----")


def test_enter_presses_a_colour_that_was_reached_with_tab(tab):
    tab.click_colours("1")
    tab.press("Tab", "Enter")
    tab.expect_draft("12--")


def test_keys_for_the_browser_a_field_or_a_dialog_leave_the_board_alone(tab):
    tab.press("Control+1", "Alt+2", "Meta+3")
    tab.page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
    tab.press(*"1234", "Enter")
    expect(tab.page.locator("body > input")).to_have_value("1234")
    tab.button("Tools and clues").click()
    tab.press("5", "Escape")
    tab.expect_draft("----")


def test_digits_work_on_another_layout(tab):
    tab.page.dispatch_event("body", "keydown", {"key": "é", "code": "Digit2"})
    tab.expect_draft("2---")


def test_a_whole_game_by_keyboard_has_every_clue_announced(tab):
    log = tab.page.get_by_role("log")
    tab.guess("1122")
    expect(log).to_contain_text("Guess 1: red, red, blue, blue. 1 in the right place, 0 in the")
    tab.press(*"1345", "Backspace", "4", "Enter")
    expect(log).to_contain_text("yellow, yellow. 0 in the right place, 1 in the wrong place.")
    tab.press(*"3612", "ArrowLeft", "ArrowLeft", "3", "Enter")
    expect(log).to_contain_text("Guess 3: green, orange, green, blue. 4 in the right place")
    expect(tab.result.get_by_role("heading")).to_be_focused()
    expect(tab.result).to_contain_text("Cracked in 3")


@pytest.mark.parametrize("wide", [False, True])
def test_thinking_tools_keep_cross_out_and_copy_and_survive_a_reload(tab, wide):
    tab.press(*"1122")
    if wide:
        tab.page.set_viewport_size(DESKTOP)
    else:
        tab.button("Tools and clues").click()
    tab.button("Keep peg 4, blue").click()
    tab.page.reload()
    tab.button("Notepad").click()
    tab.button("Cross out purple everywhere").click()
    tab.page.reload()
    tab.check.click()
    expect(tab.rows).to_have_count(1)
    tab.expect_draft("---2")
    expect(tab.colour("5")).to_have_accessible_name("purple, crossed out")
    tab.click_colours("5")
    tab.expect_draft("5--2")
    tab.rows.first.click()
    tab.expect_draft("1122")


def test_repeating_a_guess_asks_first(tab):
    tab.guess("1122")
    tab.press(*"1122", "Enter")
    tab.button("Change it").click()
    tab.expect_draft("1122")
    assert Guess.objects.count() == 1
    tab.check.click()
    tab.button("Play it anyway").click()
    expect(tab.rows).to_have_count(2)


def test_enter_checks_after_a_click_on_a_tool_or_a_dismissed_question(tab):
    tab.page.set_viewport_size(DESKTOP)
    tab.click_colours("1122")
    tab.button("Keep peg 1, red").click()
    tab.press("Enter")
    tab.expect_draft("1---")
    tab.click_colours("122")
    tab.press("Enter", "Escape", "Enter")
    expect(tab.button("Play it anyway").last).to_be_visible()
