"""Every message is respelt in letters that are not A to Z, so any that are left were not marked.

It stands in for Hindi, so that dates and lists are not English either.
"""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.daily.models import DailyCode
from leaderboards.tables import computing
from scripts import catalogues
from tests.browser.tab import DESKTOP
from tests.browser.test_every_page import guest_pages, member_pages
from tests.helpers import Server, at_once, ist

# Gathers all text as it appears, shown or not: a state that lasts a moment counts too.
WATCH = """
const seen = new Set();
const look = () => {
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement, data } = walker.currentNode;
    if (!parentElement?.closest('script, noscript, [translate="no"]')) seen.add(data);
  }
  for (const name of ["aria-label", "title", "placeholder", "data-confirm"])
    for (const each of document.querySelectorAll(`[${name}]`)) seen.add(each.getAttribute(name));
  const previews = '[name=description], [property$=":title"], [property$=":description"]';
  for (const each of document.querySelectorAll(previews)) seen.add(each.content);
};
new MutationObserver(look).observe(document, { subtree: true, childList: true, attributes: true });
window.seenText = () => [...seen];
"""


def respell(text):
    parts = re.split(f"({catalogues.PLACEHOLDER.pattern})", text)
    parts[::2] = [
        re.sub("[A-Za-z]", lambda letter: chr(ord(letter[0]) + 0xFEE0), part) for part in parts[::2]
    ]
    return "".join(parts)


@pytest.fixture
def pseudo_site(server, clock_file, tmp_path):
    (tmp_path / "hi").mkdir()
    for domain in catalogues.DOMAINS:
        catalogue = catalogues.updated(tmp_path / "hi", domain)
        for message in filter(lambda message: message.id, catalogue):
            message.string = (
                (respell(message.id[1]),) * 2 if message.pluralizable else respell(message.id)
            )
        catalogues.save(catalogue, tmp_path / "hi", domain)
    settings = {
        "DJANGO_SETTINGS_MODULE": "tests.browser.pseudo_settings",
        "PSEUDO_LOCALE": str(tmp_path),
    }
    with Server(clock_file, **settings) as site:
        yield site


def test_no_page_or_state_has_untranslated_text(
    new_tab, pseudo_site, owner, friend, moderator, set_clock
):
    DailyCode.objects.create(date="2031-03-11", code="1234")
    friend.win("daily", guesses=4)
    walks = at_once(
        lambda: [pages(owner, friend, moderator) for pages in (guest_pages, member_pages)]
    )[0]
    computing.rebuild_all()
    set_clock(ist(12, 12, 1))
    seen = set()

    def note(tab):
        seen.update(tab.page.evaluate("seenText()"))

    def open_tab():
        tab = new_tab(base_url=pseudo_site.url, locale="hi-IN", viewport=DESKTOP)
        tab.page.add_init_script(WATCH)
        return tab

    for person, pages in walks:
        tab = open_tab()
        if "sessionid" in person.cookies:
            tab.be(person)
        for path in [*pages, "/gone/", "/join/GONE/", "/rooms/"]:
            note(tab.visit(path))
    play_through_the_states(open_tab(), note)

    names = {"Code Breaker", "The Raos", "owner", "friend", "a.long.address@example.com"}
    names |= {str(player) for player in Player.objects.all()}
    own_words = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    assert len(seen) > 500
    assert sorted(text for text in seen if re.search("[A-Za-z]", own_words.sub("", text))) == []


def play_through_the_states(tab, note):
    page = tab.visit("/").page
    tab.press("Enter", *"11223")  # Too few pegs, then too many.
    tab.route("**/guesses", lambda route: route.abort(), times=1)
    tab.guess("")
    tab.press(*"1122", "Enter")
    page.locator("dialog[open] .button").first.click()
    tab.press(*["Backspace"] * 4)
    tab.guess("3456", "3632")
    expect(page.locator(".standing")).to_be_visible()
    page.locator("[data-open-review]").click()
    expect(page.locator("[data-review-holder] .code").first).to_be_visible()
    note(tab)

    tab.visit("/play/").guess("1122")
    page.locator("[data-give-up]").click()
    page.locator("dialog[open] .primary").click()
    expect(tab.result).to_be_visible()
    note(tab)

    tab.visit("/duel/").page.locator("[data-setup] .primary").click()
    page.locator("[data-uncover]").click()
    tab.press(*"1234", "Enter")
    page.locator("[data-uncover]").click()
    tab.guess("1234")
    note(tab)

    for form in "signup", "login":
        tab.visit(f"/accounts/{form}/")
        for field in page.locator("main input[required]").all():
            field.fill("1")
        field.press("Enter")
        expect(page.locator(".errorlist, .error").first).to_be_visible()
        note(tab)
