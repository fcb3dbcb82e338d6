"""A release's own backup is restored and migrated, and its players come back to it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.accounts.mfa.gadgets import SECOND_STEP, code_for
from tests.accounts.oidc import provider
from tests.browser import chromium
from tests.browser.tab import CONTEXT, Tab
from tests.helpers import HttpClient, ist
from tests.release.breaks import lost
from tests.release.site import Installation, header, real_time
from tests.release.story import Browser, KeptPasskey
from tests.services import ROOT, copy_prepared_home
from tests.system.site import Visitor

pytestmark = pytest.mark.system
RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
assert RELEASES
# A member with an unconfirmed address is asked to confirm it.
ASKED_TO_CONFIRM = ["/bela//api/inbox/1/notices", "/inbox/inbox/notices"]
REWORDED_IN_HINDI = ["/ravi//api/puzzles/c904e990-7f24-4d2f-8a2f-efa8e72f8f13/1/hints/0/text"]
VOIDED_RACE_UNCOUNTED = ["/mina//api/rooms/f5787351-3262-435d-b0b7-29711f6a7a5b/1/record/lost"]
MEANT_TO_CHANGE = {
    "format-1": ASKED_TO_CONFIRM,
    "format-2": VOIDED_RACE_UNCOUNTED + REWORDED_IN_HINDI,
}
OPEN_ROUNDS = {"format-1": 7, "format-2": 9}


def client(site, cookies):
    headers = {"Cookie": header(cookies), "X-CSRFToken": cookies["csrftoken"]}
    return HttpClient(site.url, headers=headers)


def all_reads_the_same(site, seen, meant_to_change):
    answers = {
        name: {path: site.read(seen["cookies"][name], path) for path in paths}
        for name, paths in seen["answers"].items()
    }
    frames = site.frames(seen["cookies"]["bela"], seen["shared_board"])
    differences = [*lost(seen["answers"], answers), *lost(seen["frames"], frames)]
    assert [each.partition(" was")[0] for each in differences] == meant_to_change

    assert len(seen["answers"]["asha"]["/accounts/export/"][1]["rounds"]) == 4
    assert seen["answers"]["asha"]["/api/stats"][1]["streak"] == 2

    def page(name, path):
        return client(site, seen["cookies"][name]).get(path).text

    assert "this device" in page("asha", "/accounts/devices/")
    if ASKED_TO_CONFIRM[0] in meant_to_change:
        assert "once you confirm it" in page("bela", "/settings/")
    assert "Reason: To bar-from-leaderboards" in page("chet", "/settings/")
    assert "Add the rounds played as a guest" in page("signed in over a guest", "/settings/")
    assert "To appoint-as-moderator" in page("bela", "/admin/accounts/moderationentry/")
    reports = page("bela", "/admin/social/report/")
    assert all(words in reports for words in ["from asha", "automatic flag"])
    assert Visitor(site.url).sign_in("asha").status_code == 302


def browser_storage_opens(site, seen):
    with chromium.launched() as browser:
        cookies = [
            {"name": n, "value": v, "url": site.url} for n, v in seen["cookies"]["guest"].items()
        ]
        storage = {"origins": [{"origin": site.url, "localStorage": seen["storage"]}]}
        context = browser.new_context(base_url=site.url, storage_state=storage, **CONTEXT)
        context.clock.set_system_time(ist(12, 13))
        context.add_cookies(cookies)
        tab = Tab(context.new_page())
        tab.visit("/").expect_draft("65--")
        expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
        tab.visit("/practice/?difficulty=hard").expect_draft("45----")
        expect(tab.rows).to_have_count(1)
        tab.visit("/duel/").button("I’m Player 2").click()
        tab.guess("3632")
        tab.expect_text("Player 2 cracked it in 2")
        expect(tab.visit("/play/?difficulty=hard").rows).to_have_count(3)


def every_way_in_works(site, seen, school):
    def is_in(browser):
        return browser.get("/api/friends").status_code == 200

    ways = seen["ways_in"]
    by_passkey = Browser(site)
    KeptPasskey(by_passkey, ways["passkey"]).sign_in(by_passkey)
    assert is_in(by_passkey)
    for code in code_for(ways["app"], real_time()), ways["recovery_codes"][0]:
        by_code = Browser(site)
        by_code.sign_in("careful")
        assert not is_in(by_code)
        by_code.post(SECOND_STEP, {"code": code})
        assert is_in(by_code)
    # The provider has another port in every run.
    site.query("UPDATE socialaccount_socialaccount SET provider = %s RETURNING id", school.url)
    by_provider = Browser(site)
    by_provider.sign_in_through_provider()
    assert is_in(by_provider)


def open_rounds_can_be_finished(site, seen):
    if agreed := seen.get("rooms", {}).get("agreed"):
        host = client(site, seen["cookies"]["ravi"])
        host.patch(f"/api/rooms/{agreed}/teamwork", json={"style": "anyone"})
    open_rounds = "SELECT id::text, secret FROM games_board WHERE status = 'playing'"
    for board, secret in site.query(open_rounds):
        for cookies in seen["cookies"].values():
            player = client(site, cookies)
            found = player.get(f"/api/boards/{board}").json()
            if found.get("status") == "playing":
                guess = {"turn": len(found["rows"]) + 1, "code": secret}
                assert (
                    player.post(f"/api/boards/{board}/guesses", json=guess).json()["status"]
                    == "won"
                )
    assert site.query(open_rounds) == []


@pytest.fixture
def school():
    with provider.running() as running:
        yield running


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_what_a_release_stored_opens_whole(release, tmp_path, school):
    seen = json.loads((release / "seen.json").read_text())
    site = Installation(ROOT, tmp_path)
    copy_prepared_home(site.home, database=False)
    site.trust(school)
    site.set_clock(ist(12, 12, 2))
    site.manage("restore", str(release / "backup.zip"))
    with site.running():
        site.set_clock(ist(12, 12, 2))
        playing = site.query("SELECT count(*) FROM games_board WHERE status = 'playing'")
        assert playing == [(OPEN_ROUNDS[release.name],)]
        all_reads_the_same(site, seen, MEANT_TO_CHANGE[release.name])
        browser_storage_opens(site, seen)
        open_rounds_can_be_finished(site, seen)
        if "ways_in" in seen:
            every_way_in_works(site, seen, school)
