import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.boards.models import Board
from social.rooms.models import Room
from tests.browser.slow_link import SlowLink
from tests.browser.tab import DESKTOP, look
from tests.helpers import ist
from tests.social.pairing.quick_race import pair


def test_four_taps_from_the_home_page_lead_to_a_race_with_nobody_else_online(
    new_tab, owner, set_clock
):
    tab = new_tab().be(owner).visit("/")
    tab.button("Menu").click()
    tab.link("Together").click()
    tab.link("Anybody").click()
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
    expect(tab.result).to_contain_text("Provisional rating 1")
    set_clock(ist(12, 12, 1, 30))
    tab.expect_text(re.compile("better guesses|equally good"))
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


@pytest.mark.parametrize("goes_by", ["a link", "an address"])
def test_leaving_the_wait_leaves_the_queue_with_the_service_worker_in_control(
    new_tab, server, owner, outsider, goes_by
):
    stranger = new_tab().be(outsider).visit("/learn/")
    with SlowLink(server) as link:
        tab = new_tab(base_url=link.url, service_workers="allow").be(owner).visit("/learn/")
        tab.page.wait_for_function("() => navigator.serviceWorker.controller")
        tab.visit("/quick-race/").expect_text("Nobody else is waiting")
        link.flowing.clear()  # The next page is slow to come, so this one lives on.
        if goes_by == "a link":
            tab.link("Learn").click(no_wait_after=True)
        else:
            tab.page.evaluate("() => { setTimeout(() => location.assign('/learn/')) }")
        stranger.visit("/quick-race/").expect_text("Nobody else is waiting")
        assert not Room.objects.exists()


def test_a_phone_that_sleeps_is_away_at_once_and_loses_after_a_minute(
    new_tab, owner, outsider, set_clock
):
    room = pair(owner, outsider)
    set_clock(ist(12, 12, 0, 4))
    sleeper, stayer = (
        new_tab().be(each).visit(f"/rooms/{room['id']}/") for each in (owner, outsider)
    )
    stayer.expect_text("Rated. A minute away from this page loses it.")
    look(stayer, "race-terms")
    stayer.guess("1122")
    seconds = stayer.page.locator("[data-absence]")

    set_hidden(sleeper, True)
    expect(seconds).to_contain_text("owner is away. If they do not come back, you win.")
    look(stayer, "rival-away")
    set_hidden(sleeper, False)
    expect(seconds).to_be_hidden()

    set_hidden(sleeper, True)
    expect(seconds).to_be_visible()
    # The server's clock has run on since it was set, so the minute is counted from its own time.
    went = datetime.fromisoformat(stayer.page.request.get(f"/api/rooms/{room['id']}").json()["now"])
    for second in 20, 40, 61:
        set_clock(went + timedelta(seconds=second))
        outsider.see(room)
    expect(stayer.banner).to_contain_text("owner was away too long. You win")
    expect(stayer.banner).to_contain_text("Provisional rating 1")
    look(stayer, "rival-gone")
    set_hidden(sleeper, False)
    expect(sleeper.result).to_contain_text("You were away too long.")
    look(sleeper, "was-away")
    sleeper.visit("/together/").expect_text("You lost your last quick race.")
    look(sleeper, "race-notice")


def test_a_void_race_says_who_left_and_offers_another(new_tab, owner, outsider):
    room = pair(owner, outsider)
    tab = new_tab().be(owner).visit("/")
    tab.expect_text("You are in a race")
    look(tab, "race-elsewhere")
    tab.link("Go back").click()
    outsider.act(room, "leave")
    expect(tab.result).to_contain_text("This race does not count")
    expect(tab.result).to_contain_text("outsider left.")
    assert "gave up" not in tab.result.inner_text()
    look(tab, "race-void")
    tab.link("New race").click()
    tab.expect_text("Nobody else is waiting")


def test_a_question_keeps_up_with_what_leaving_would_cost(new_tab, owner, outsider, set_clock):
    room = pair(owner, outsider)
    set_clock(ist(12, 12, 0, 4))
    outsider.see(room)
    tab = new_tab(viewport=DESKTOP).be(owner).visit(f"/rooms/{room['id']}/")
    tab.button("Leave").click()
    question = tab.page.get_by_role("dialog")
    expect(question).to_contain_text("it will not count")
    outsider.play_in(room, "1122")
    expect(question).to_contain_text("You will lose this race.")
    look(tab, "race-leaving")


def test_the_word_of_a_race_elsewhere_goes_when_it_ends(new_tab, owner, outsider):
    room = pair(owner, outsider)
    tab = new_tab().be(owner).visit("/learn/")
    tab.expect_text("You are in a race")
    outsider.act(room, "leave")
    expect(tab.page.locator("[data-live-race]")).to_be_hidden(timeout=15_000)


def set_hidden(tab, hidden):
    tab.page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )
