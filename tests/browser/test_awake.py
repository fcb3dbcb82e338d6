import pytest
from playwright.sync_api import expect

from games.puzzles.models import Puzzle
from tests.helpers import ist

COUNT_LOCKS = """
window.locks = 0;
navigator.wakeLock.request = async () => {
  locks++;
  return { release: () => locks-- };
};
"""
AS_ON_PLAIN_HTTP = "delete Navigator.prototype.wakeLock"
REFUSED = "navigator.wakeLock.request = () => Promise.reject(new Error())"


def test_a_rush_holds_the_screen_on_until_it_ends(new_tab, set_clock):
    tab = new_tab()
    tab.page.add_init_script(COUNT_LOCKS)
    tab.visit("/puzzles/rush/").button("Start").click()
    tab.expect_text("0 solved")
    assert tab.page.evaluate("locks") == 1
    set_clock(ist(12, 12, 5))
    tab.press(*Puzzle.objects.get().secret, "Enter")
    tab.expect_text("Time is up")
    assert tab.page.evaluate("locks") == 0


@pytest.mark.parametrize("script", [AS_ON_PLAIN_HTTP, REFUSED], ids=["missing", "refused"])
def test_a_video_holds_the_screen_on_where_no_wake_lock_is_to_be_had(new_tab, script):
    tab = new_tab()
    tab.page.add_init_script(script)
    tab.visit("/puzzles/rush/").button("Start").click()
    video = tab.page.locator("video")
    expect(video).to_have_js_property("videoWidth", 2)
    expect(video).to_have_js_property("paused", False)
    expect(video).to_be_in_viewport(ratio=1)
