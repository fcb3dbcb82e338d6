"""These tests stop the page's clock, so they decide exactly how soon one tap follows another."""

from playwright.sync_api import expect

from games.boards.models import Board, Guess
from tests.browser.tab import ANIMATED
from tests.helpers import at_once, share_board


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_tap_does_not_fall_through_a_closing_dialog(new_tab):
    tab = new_tab(**ANIMATED).visit("/")
    tab.guess(*(f"11{a}{b}" for a in "12" for b in "1245"), "1136")
    tab.stop_clock()
    tab.press(*"1111", "Enter")
    tab.page.clock.run_for(1000)
    spot = middle_of(tab.button("Change it"))
    tab.page.mouse.dblclick(*spot)
    expect(tab.page.get_by_role("dialog")).to_have_count(0)
    tab.expect_draft("1111")
    tab.page.clock.run_for(1000)
    tab.page.mouse.click(*spot)  # The same spot does copy a row, once the moment has passed.
    expect(tab.slot(4)).not_to_have_attribute("data-colour", "1")


def test_a_check_just_after_a_friends_spends_no_row_and_starts_no_code(new_tab, owner, friend):
    (room,) = at_once(lambda: share_board(owner, friend))
    host = new_tab(**ANIMATED).be(owner).visit(f"/rooms/{room['id']}/")
    host.press(*"3344")
    check = middle_of(host.check)
    host.stop_clock()
    at_once(lambda: friend.play_in(room, "1122"))
    expect(host.rows).to_have_count(1)
    host.page.clock.run_for(150)
    host.press("Enter")
    expect(host.notice).to_contain_text("Your row was not played")
    host.page.clock.run_for(1500)
    host.press("Enter")
    expect(host.rows).to_have_count(2)

    at_once(lambda: friend.play_in(room, "1234"))
    expect(host.result).to_be_visible()
    expect(host.page.locator(".tab-bar")).to_have_css("pointer-events", "none")
    host.page.clock.run_for(900)
    host.finish_animations()
    sent = []
    host.page.on("request", lambda request: sent.append(request.method))
    address, next_code = host.page.url, middle_of(host.button("Next code"))
    for spot in check, next_code:  # The tab bar is now where Check was.
        host.page.mouse.click(*spot)
    host.page.clock.run_for(1000)
    assert ("POST" in sent, host.page.url) == (False, address)
    host.page.mouse.click(*next_code)
    expect(host.rows).to_have_count(0)
    assert (Board.objects.count(), Guess.objects.count()) == (2, 3)


def test_a_form_is_sent_once_and_can_be_sent_again_after_a_lost_answer(tab):
    sent = []
    # An empty answer leaves the page where it is, as a lost one does.
    tab.route("**/rooms/", lambda route: (sent.append(route), route.fulfill(status=204)))
    tab.visit("/race/").stop_clock()
    for _ in range(2):
        tab.button("Make a race").click()
        tab.page.clock.run_for(1000)
    assert len(sent) == 1
    tab.page.unroute("**/rooms/")
    tab.page.clock.run_for(10_000)
    tab.button("Make a race").click()
    tab.expect_text("Waiting for a rival")


def test_a_second_check_that_lands_on_the_next_row_is_not_scolded(tab):
    tab.stop_clock()
    tab.guess("1122")
    tab.press("Enter")
    expect(tab.notice).to_be_empty()
    tab.page.clock.run_for(1500)
    tab.press("Enter")
    expect(tab.notice).to_have_text("Fill all 4 slots first.")
