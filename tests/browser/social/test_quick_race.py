from playwright.sync_api import expect

from games.boards.models import Board
from tests.helpers import ist


def test_three_taps_from_the_home_page_lead_to_a_race_with_nobody_else_online(
    new_tab, owner, set_clock
):
    tab = new_tab().be(owner).visit("/")
    tab.link("All games").click()
    tab.page.get_by_role("link", name="Quick race").click()
    tab.expect_text("Nobody else is waiting")
    set_clock(ist(12, 12, 0, 30))
    tab.page.reload()  # The wait goes on from where it was.
    flaws = tab.flaws()
    tab.button("Race Rabbit bot").click()
    expect(tab.page.locator("[data-countdown]")).to_be_visible()
    set_clock(ist(12, 12, 0, 45))
    expect(tab.page.locator("[data-rival] li").first).to_be_visible()
    expect(tab.page.locator("[data-countdown]")).to_be_hidden()
    tab.guess(Board.objects.first().secret)
    expect(tab.result).to_contain_text("You win!")
    expect(tab.result).to_contain_text("Rating 1")
    set_clock(ist(12, 12, 1, 30))
    tab.expect_text("Luck aside")
    assert flaws + tab.flaws() == []


def test_strangers_are_paired_and_can_mute_and_befriend_each_other(new_tab, owner, outsider):
    one, other = (new_tab().be(each).visit("/quick-race/") for each in (owner, outsider))
    for tab in one, other:
        tab.button("Players and reactions").click()
    one.page.get_by_label("Mute reactions").check()
    one.button("Add friend").click()
    other.expect_text("owner wants to be your friend")
    other.page.locator("[data-emoji]").first.click()
    expect(other.notice).to_contain_text("You")
    one.button("Players and reactions").click()
    one.page.locator("[data-emoji]").last.click()
    expect(other.notice).to_contain_text("owner")
    assert "outsider" not in one.notice.inner_text()
