import pytest
from playwright.sync_api import expect

from tests.browser.tab import DESKTOP, PHONE, overlap
from tests.helpers import at_once

pytestmark = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])


def toast_from(sender, tab):
    at_once(lambda: sender.ask("owner"))
    toast = tab.page.locator(".toasts .offer")
    expect(toast).to_contain_text("wants to be your friend")
    tab.finish_animations()
    expect(toast).to_be_in_viewport(ratio=0.99)
    return toast


def covered_by(toast, selector):
    parts = toast.page.locator(selector).filter(visible=True).all()
    assert parts
    return [part for part in parts if overlap(toast.bounding_box(), part.bounding_box())]


def test_a_toast_covers_nothing_of_a_round_and_moves_no_control(new_tab, owner, outsider, size):
    tab = new_tab(viewport=size).be(owner).visit("/")
    tab.fix_secret("666666", difficulty="hard").guess(
        *[f"1234{n // 5 + 1}{n % 5 + 1}" for n in range(10)]
    )
    place = tab.check.bounding_box()
    toast = toast_from(outsider, tab)
    assert covered_by(toast, ".masthead, .game-head, .sheet, .controls") == []
    expect(tab.slot(1)).to_be_in_viewport(ratio=0.99)
    assert (tab.check.bounding_box(), tab.flaws()) == (place, [])


def test_a_toast_leaves_a_pages_menus_and_save_status_in_sight(new_tab, owner, outsider, size):
    tab = new_tab(viewport=size).be(owner).visit("/settings/")
    toast = toast_from(outsider, tab)
    assert covered_by(toast, ".masthead, .tab-bar, [data-save-status]") == []
