import pytest
from playwright.sync_api import expect

LISTEN = """
window.heard = [];
window.felt = [];
window.showers = 0;
navigator.vibrate = (pattern) => felt.push(pattern);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  heard.push(this.frequency.value);
  start.call(this, at);
};
addEventListener("animationstart", (event) => (showers += event.animationName === "burst"));
"""


def test_sound_and_vibration_are_off_until_asked_for(new_tab):
    tab = new_tab()
    tab.page.add_init_script(LISTEN)
    tab.visit("/").guess("1122")
    assert tab.page.evaluate("[heard, felt]") == [[], []]

    tab.visit("/settings/")
    for label in "Play a note", "Vibrate":
        tab.page.get_by_label(label).check()
    tab.visit("/").guess("3312")
    heard, felt = tab.page.evaluate("[heard, felt]")
    assert heard[0] == heard[1] != heard[2]
    assert (len(heard), len(felt)) == (4 + 3, 4 + 1)  # The clue has three markers.


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_win_showers_pegs_unless_motion_is_reduced(new_tab, motion):
    tab = new_tab(reduced_motion=motion)
    tab.page.add_init_script(LISTEN)
    tab.visit("/").guess("3632")
    tab.expect_text("Cracked in 1 guess")
    expect(tab.page.locator(".win-confetti")).to_have_count(0)
    assert bool(tab.page.evaluate("showers")) == (motion != "reduce")
