import io
from itertools import combinations

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.browser.tab import ANIMATED, DESKTOP, PHONE

WATCH_SHIFTS = """
window.shifts = [];
new PerformanceObserver((list) => shifts.push(...list.getEntries().map((entry) => entry.value)))
  .observe({type: "layout-shift", buffered: true});
"""


def share_that_differs_in_grey(first, second):
    images = [
        Image.open(io.BytesIO(shot)).convert("L").resize((48, 48)) for shot in (first, second)
    ]
    return sum(ImageChops.difference(*images).histogram()[48:]) / 48**2


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("forced", ["none", "active"])
def test_pegs_and_markers_differ_without_colour(new_tab, scheme, forced):
    tab = new_tab(color_scheme=scheme, forced_colors=forced, device_scale_factor=3).visit("/")
    tab.guess("3526")
    pegs = [tab.colour(digit).screenshot() for digit in "123456"]
    markers = [
        tab.rows.locator(f".marker.{kind}").first.screenshot(animations="disabled")
        for kind in ("exact", "misplaced")
    ]
    assert min(share_that_differs_in_grey(*pair) for pair in combinations(pegs, 2)) > 0.03
    assert share_that_differs_in_grey(*markers) > 0.15


@pytest.mark.parametrize(("scheme", "size"), [("dark", PHONE), ("light", DESKTOP)])
def test_playing_has_no_accessibility_flaws(new_tab, scheme, size):
    tab = new_tab(color_scheme=scheme, viewport=size).visit("/")
    flaws = tab.flaws()
    tab.guess("1122")
    tab.press(*"1122", "Enter")
    flaws += tab.flaws()
    tab.press("Escape", *["Backspace"] * 4)
    for opener in ["Tools and clues"] if size == PHONE else []:
        tab.button(opener).click()
        flaws += tab.flaws()
        tab.press("Escape")
    tab.guess("3632")
    flaws += tab.flaws()
    for path in "/play/?difficulty=hard", "/nowhere/":
        flaws += tab.visit(path).flaws()
    assert flaws == []


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_nothing_shifts_while_the_home_page_loads_slowly(new_tab, size):
    tab = new_tab(viewport=size, **ANIMATED)
    tab.page.add_init_script(WATCH_SHIFTS)
    tab.route("**/daily.*.js", lambda route: (tab.page.wait_for_timeout(400), route.continue_()))
    for guess in "1122", "3632", None:
        tab.visit("/").page.wait_for_timeout(300)
        assert tab.page.evaluate("shifts") == []
        if guess:
            tab.guess(guess)


@pytest.mark.parametrize("language", ["en-GB", "hi-IN"])
def test_the_home_page_is_at_most_45_kb_in_nine_requests_and_all_from_this_site(
    new_tab, server, language
):
    tab = new_tab(locale=language)
    requests = []
    tab.page.on("requestfinished", lambda request: requests.append(request))
    tab.page.goto("/", wait_until="networkidle")
    assert all(request.url.startswith(server.url) for request in requests)
    assert len(requests) <= 9
    assert 10_000 < sum(request.sizes()["responseBodySize"] for request in requests) <= 45_000


def test_settings_apply_at_once_and_last(tab):
    tab.visit("/settings/")
    for label in "Dark", "Show symbols", "Show the timer":
        with tab.page.expect_response("**/api/settings"):
            tab.page.get_by_label(label).click()
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(13, 15, 18)")
    tab.visit("/")
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(13, 15, 18)")
    expect(tab.colour("1")).to_have_css("--symbols", "0")
    expect(tab.page.get_by_role("timer")).to_be_visible()
