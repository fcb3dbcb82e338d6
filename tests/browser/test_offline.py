import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from games.boards.models import Board
from games.lessons.models import FinishedLesson
from tests.helpers import Server, wait_for

EVERYTHING_KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      kept[new URL(request.url).pathname] = await (await cache.match(request)).text();
    }
  }
  return kept;
}"""


@pytest.fixture
def own_server(server, clock_file):
    with Server(clock_file) as own:
        yield own


def after_one_visit(tab):
    tab.visit("/")
    wait_for(lambda: tab.page.evaluate("navigator.serviceWorker.controller?.state") == "activated")
    return tab


def test_with_the_server_stopped_practice_a_duel_and_help_still_work(new_tab, own_server):
    tab = after_one_visit(new_tab(base_url=own_server.url, service_workers="allow"))
    own_server.kill()
    tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")

    tab.visit("/").expect_text("No connection")
    tab.link("Practice").first.click()
    tab.link("Medium").click()
    tab.page.wait_for_load_state()
    tab.expect_text("Not counted in your statistics")
    tab.press("1")
    stored = "JSON.parse(localStorage['codebreaker:practice:medium']).value.secret"
    secret = tab.page.evaluate(stored)
    tab.press("Backspace")
    tab.button("Notepad").click()
    tab.button("Place 5, red").click()
    tab.guess("11111" if secret != "11111" else "22222")
    tab.page.reload()
    tab.guess(secret)
    expect(tab.result).to_contain_text("Cracked in 2")

    tab.visit("/duel/").button("Start the duel").click()
    for maker, breaker, guesses in (1, 2, ["1234"]), (2, 1, ["5555", "1234"]):
        tab.button(f"I’m Player {maker}").click()
        tab.press(*"1234", "Enter")
        tab.button(f"I’m Player {breaker}").click()
        tab.guess(*guesses)
        if maker == 1:
            tab.button("Swap roles").click()
    expect(tab.result).to_contain_text("Player 2 wins!")

    tab.visit("/help/").expect_text("Reading the clues")
    assert not Board.objects.exists()


def test_an_offline_page_keeps_the_members_look_and_unsent_guess(new_tab, own_server, owner):
    owner.send("/settings", {"theme": "dark"}, method="patch")
    tab = after_one_visit(new_tab(base_url=own_server.url, service_workers="allow").be(owner))
    own_server.kill()
    tab.press(*"1122", "Enter")
    expect(tab.status).to_contain_text("Not saved")
    tab.visit("/practice/")
    expect(tab.page.locator("body")).to_have_css("background-color", "rgb(13, 15, 18)")
    assert "pending:new:daily" in tab.page.evaluate("JSON.stringify(localStorage)")


def test_after_signing_out_no_cache_holds_anything_of_the_member(new_tab, owner):
    tab = after_one_visit(new_tab(service_workers="allow").be(owner))
    before = tab.page.evaluate(EVERYTHING_KEPT)
    for path in "/stats/", "/help/", "/duel/", "/practice/":
        assert "no-store" in tab.page.goto(path).headers["cache-control"]
    tab.press("1")
    tab.sign_out()
    assert tab.page.evaluate(EVERYTHING_KEPT) == before
    assert all(path.startswith(("/static/", "/offline/")) for path in before)
    pages = "".join(text for path, text in before.items() if path.startswith("/offline/"))
    assert "How to play" in pages
    assert not any(trace in pages for trace in ["owner", "member-", "csrf"])
    assert "member-" not in tab.page.evaluate("JSON.stringify(localStorage)")


def test_a_new_release_replaces_the_kept_files_with_the_tab_still_open(
    new_tab, own_server, clock_file
):
    tab = after_one_visit(new_tab(base_url=own_server.url, service_workers="allow"))
    (old,) = tab.page.evaluate("caches.keys()")
    own_server.kill()
    with Server(clock_file, own_server.port, DEBUG="1"):  # Its files have other names.
        tab.visit("/help/")
        assert tab.page.locator('link[href="/static/site/styles/site.css"]').count() == 1
        wait_for(lambda: old not in tab.page.evaluate("caches.keys()"), 30)
        assert len(tab.page.evaluate("caches.keys()")) == 1


def test_the_manifest_has_what_installing_needs(tab):
    found = tab.page.context.new_cdp_session(tab.page).send("Page.getAppManifest")
    app = json.loads(found["data"])
    assert (found["errors"], app["display"], app["start_url"]) == ([], "standalone", "/")
    sizes = {
        icon["sizes"]: Image.open(io.BytesIO(tab.page.request.get(icon["src"]).body())).size
        for icon in app["icons"]
    }
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}


def test_two_practice_tabs_keep_each_others_rows(new_tab):
    first = new_tab().visit("/practice/?difficulty=hard")
    second = first.another("/practice/?difficulty=hard")
    first.guess("111111", "222222")
    expect(second.rows).to_have_count(2)
    second.press("3")
    first.expect_draft("3-----")
    expect(first.visit("/practice/?difficulty=hard").rows).to_have_count(2)


def test_a_lesson_finished_offline_reaches_the_site_later(new_tab):
    tab = after_one_visit(new_tab(service_workers="allow", locale="hi-IN"))
    tab.page.context.route("**/lessons/*", lambda route: route.abort())
    tab.page.context.set_offline(True)
    tab.visit("/lessons/?lesson=opening")
    expect(tab.page.locator("html")).to_have_attribute("data-viewer", "offline")
    for code in "1111", "1122":
        tab.press(*code, "Enter")
        expect(tab.button("आगे")).to_be_focused()
        tab.press("Enter")
    tab.expect_text("11 में से 1 पूरे")
    tab.page.context.unroute_all()
    tab.page.context.set_offline(False)
    tab.page.reload()
    wait_for(lambda: FinishedLesson.objects.filter(slug="opening").exists())
