"""A guest changes a setting and goes on before the answer has come, with the service worker on."""

import pytest
from playwright.sync_api import expect

from tests.browser.slow_link import SlowLink
from tests.browser.test_offline import after_one_visit
from tests.helpers import wait_for


@pytest.fixture
def link(server):
    with SlowLink(server) as link:
        yield link


@pytest.fixture
def tab(new_tab, link):
    tab = after_one_visit(new_tab(base_url=link.url, service_workers="allow"))
    tab.visit("/settings/")
    link.flowing.clear()
    link.asked = b""
    return tab


def change_and_then(tab, selectors, script):
    """Clicks and navigates in one script, as Playwright cannot drive a page that is unloading."""
    clicks = "".join(f"document.querySelector('{each}').click();" for each in selectors)
    tab.page.evaluate(
        f"() => {{ setTimeout(() => {{ {clicks} setTimeout(() => {script}, 50) }}) }}"
    )


def test_back_shows_what_was_just_chosen(tab, link):
    change_and_then(tab, ["[value=dark]", "[name=timer]", "[value=hi]"], "history.back()")
    wait_for(lambda: b"GET / " in link.asked)
    link.flowing.set()
    page = tab.page.locator("html[lang=hi][data-theme=dark][data-timer=on]")
    expect(page.locator("[data-board]")).to_be_visible()
    wait_for(lambda: "unsaved-settings" not in str(tab.page.context.cookies()))
    tab.page.reload()
    expect(page.locator("[data-board]")).to_be_visible()


def test_a_tap_on_practice_leads_there_in_the_new_language_however_long_it_takes(tab, link):
    change_and_then(tab, ["[value=hi]"], "location.assign('/practice/')")
    wait_for(lambda: b"GET /practice/ " in link.asked)
    (worker,) = tab.page.context.service_workers
    worker.evaluate("new Promise((resume) => setTimeout(resume, TIMEOUT_MS + 200))")
    link.flowing.set()
    expect(tab.page.locator("html[lang=hi] [data-board]")).to_be_visible()
