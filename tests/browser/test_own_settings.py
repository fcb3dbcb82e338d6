"""The site works with people's own browser settings, and without features that old ones lack."""

from playwright.sync_api import expect

from tests.helpers import at_once, ist, share_board, start_race

# Imitates a page translator, which swaps each text node for an element that holds other words.
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((text) => text.data.trim() && text.parentElement.translate)) {
    text.replaceWith(Object.assign(document.createElement("font"), { textContent: "traduit" }));
  }
}"""
OLD_BROWSER = """
delete HTMLFormElement.prototype.requestSubmit;
window.WebSocket = class { constructor() { throw new DOMException("Refused", "SecurityError"); } };
"""


def test_with_the_font_doubled_every_control_is_on_the_screen(new_tab, owner, friend):
    (room,) = at_once(lambda: share_board(owner, friend))
    tab = new_tab().be(owner)
    fonts = tab.page.context.new_cdp_session(tab.page)
    fonts.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(tab.visit("/").button("Dismiss")).to_be_in_viewport(ratio=0.99)
    for path in "/", "/play/?difficulty=hard", f"/rooms/{room['id']}/":
        expect(tab.visit(path).page.locator("html")).to_have_css("font-size", "32px")
        for control in tab.page.locator("[data-controls] button, .slot").all():
            expect(control).to_be_in_viewport(ratio=0.99)
    for path in "/together/", "/settings/", "/duel/":
        assert tab.visit(path).page.evaluate("document.documentElement.scrollWidth") == 360
    tab.fix_secret("1234").guess("1234")
    for control in tab.page.locator("[data-after] > :visible").all():
        expect(control).to_be_in_viewport(ratio=0.99)


def test_a_translation_stays_and_leaves_names_and_codes_alone(new_tab, owner, friend):
    (shared,) = at_once(lambda: share_board(owner, friend))
    (race,) = at_once(owner.host)
    tab = new_tab().be(owner)
    tab.stop_clock()
    for path, kept, translated in [
        ("/", "", "12 Mar"),
        (f"/rooms/{shared['id']}/", "friend", "away"),
        (f"/rooms/{race['id']}/", race["code"], "Waiting"),
    ]:
        main = tab.visit(path).page.locator("main[data-ready]")
        expect(main).to_contain_text(translated)
        tab.page.evaluate(TRANSLATE)
        tab.page.clock.run_for(2000)
        assert kept in main.inner_text()
        assert translated not in main.inner_text()


def test_the_timer_runs_in_practice_the_duel_and_a_shared_board(new_tab, owner):
    at_once(lambda: owner.send("/settings", {"timer": True}, method="patch"))
    (room,) = at_once(lambda: share_board(owner))
    tab = new_tab().be(owner)
    tab.page.clock.install()

    def guess_and_wait():
        tab.guess("1122")
        tab.page.clock.fast_forward(61_000)
        expect(tab.page.get_by_role("timer")).to_contain_text("1:")

    tab.page.add_init_script("crypto.getRandomValues = (numbers) => numbers")  # The code is 1111.
    tab.visit("/practice/")
    guess_and_wait()
    tab.page.reload()
    expect(tab.page.get_by_role("timer")).to_contain_text("1:")
    tab.visit("/duel/").button("Start the duel").click()
    tab.button("I’m Player 1").click()
    tab.press(*"1234", "Enter")
    tab.button("I’m Player 2").click()
    guess_and_wait()
    tab.visit(f"/rooms/{room['id']}/").guess("1122")
    expect(tab.page.get_by_role("timer")).to_contain_text("0:0")


def test_a_browser_that_refuses_sockets_and_lacks_request_submit_still_works(
    new_tab, owner, friend, set_clock
):
    (room,) = at_once(lambda: start_race(owner, friend))
    set_clock(ist(12, 12, 1))
    tab = new_tab().be(owner)
    tab.page.add_init_script(OLD_BROWSER)
    tab.visit(f"/rooms/{room['id']}/")
    at_once(lambda: friend.play_in(room, "1122"))
    expect(tab.page.locator("[data-rival] li")).to_have_count(1)
    tab.visit("/players/friend/").button("Block").click()
    tab.page.get_by_role("dialog").get_by_role("button", name="Block").click()
    expect(tab.page.get_by_role("button", name="Unblock")).to_be_visible()


def test_choosing_hindi_lasts_and_the_share_text_is_in_it_with_the_streak(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).visit("/settings/")
    tab.page.get_by_label("हिन्दी").check()
    expect(tab.page.locator("h1")).to_have_text("सेटिंग")
    tab.visit("/").guess("1122", "3632")
    tab.expect_text("2 अंदाज़ों में तोड़ा")
    expect(tab.result.locator("dd").last).to_have_text("1")
    tab.page.locator("[data-share]").click()
    expect(tab.notice).to_contain_text("कॉपी")
    lines = tab.page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (lines[0], lines[4]) == ("Code Breaker, 12 मार्च 2031", "🔥 लगातार 1 दिन")
