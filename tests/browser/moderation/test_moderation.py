import pytest
from playwright.sync_api import expect

from accounts.models import User
from leaderboards import tasks
from moderation.models import Announcement, Report
from tests.browser.tab import DESKTOP, PHONE, overlap
from tests.helpers import at_once, ist, share_board


def confirm(console, label, reason):
    console.link(label).click()
    console.page.get_by_label("Reason").fill(reason)
    console.button(f"Confirm: {label}").click()
    console.expect_text("done for 1 of 1")


def test_a_report_leads_to_a_suspension_that_is_felt_at_once_and_undone(
    new_tab, moderator, owner, friend
):
    friend.win(guesses=2)
    owner.win(guesses=3)
    tasks.rebuild_leaderboards()
    (room,) = at_once(lambda: share_board(owner, friend))
    reporter, target = (new_tab().be(p).visit(f"/rooms/{room['id']}/") for p in (owner, friend))
    public = new_tab().visit("/leaderboards/?kind=best")
    leader = public.page.locator(".leaderboard tbody th").first
    expect(leader).to_have_text("friend")

    reporter.button("Players and invitations").click()
    reporter.link("Report friend").click()
    reporter.page.get_by_label("Cheating").check()
    reporter.button("Send the report").click()
    reporter.expect_text("2 here")

    console = new_tab(viewport=DESKTOP).be(moderator).visit("/admin/")
    console.link("friend: cheating").click()
    expect(console.page.locator(".round .peg")).to_have_count(8)
    console.link("Act on friend").click()
    confirm(console, "Void all results", "Looked up the code")
    target.expect_text("You have a message from the site")
    confirm(console, "Suspend", "Cheating again")
    target.expect_text("Reason: Cheating again")
    reporter.expect_text("Only you so far")
    public.page.reload()
    expect(leader).to_have_text("owner")

    confirm(console, "Lift suspension", "Our mistake")
    confirm(console, "Restore all results", "Our mistake")
    public.page.reload()
    expect(leader).to_have_text("friend")
    target.visit("/").expect_text("Your suspension has been lifted")
    target.guess("1122")
    console.link("Their log").click()
    expect(console.page.locator("#result_list .field-action")).to_have_text(
        ["restored results", "lifted suspension", "suspended", "voided results"]
    )


def test_on_a_phone_a_report_is_judged_in_four_taps_and_undone(new_tab, moderator, owner, friend):
    owner.send("/reports", {"username": "friend", "reason": "harassment"})
    tab = new_tab(has_touch=True).be(moderator).visit("/admin/")
    for control in (
        tab.link("friend: harassment"),
        tab.link("Bar from social features"),
        tab.page.get_by_label("with requests or invitations"),
        tab.button("Confirm: Bar from social features"),
    ):
        expect(control).to_be_in_viewport()
        control.tap()
    tab.expect_text("Nothing is waiting")
    assert User.objects.get(username="friend").barred_from_social

    tab.link("Undo").tap()
    tab.button("Confirm: Undo").tap()
    tab.expect_text("Standing: good")
    assert Report.objects.get().is_open
    for page, cells in ("social/report", "__str__ status"), ("accounts/moderationentry", "reason"):
        tab.visit(f"/admin/{page}/")
        for cell in cells.split():
            box = tab.page.locator(f".field-{cell}").first.bounding_box()
            assert box["x"] + box["width"] <= PHONE["width"]


def announce(until):
    words = "The site will be closed for an hour tonight. " * 4
    Announcement.objects.create(texts={"en-gb": words}, starts_at=ist(12, 0), ends_at=until)


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_an_announcement_reaches_an_open_board_and_covers_nothing(new_tab, size):
    tab = new_tab(viewport=size)
    tab.page.clock.install()
    tab.visit("/play/?difficulty=hard").guess("112233")
    banner, place = tab.page.locator(".announcement"), tab.check.bounding_box()
    announce(until=ist(13, 0))
    tab.page.clock.fast_forward("01:00")
    box = banner.bounding_box()
    assert (tab.check.bounding_box(), tab.flaws()) == (place, [])
    for other in tab.page.locator(".masthead, [data-save-status], h1, .sheet").all():
        assert not overlap(box, other.bounding_box())
    with tab.page.expect_response("**/dismiss/"):
        tab.button("Dismiss the announcement").click()
    expect(banner).to_have_count(0)
    expect(tab.visit("/help/").page.locator(".announcement")).to_have_count(0)


def test_an_announcement_leaves_an_open_page_at_its_end_with_no_connection(new_tab):
    announce(until=ist(12, 12, 10))
    tab = new_tab()
    tab.page.clock.install()
    banner = tab.visit("/help/").page.locator(".announcement")
    expect(banner).to_be_visible()
    tab.page.context.set_offline(True)
    tab.page.clock.fast_forward("10:00")
    expect(banner).to_have_count(0)


def test_the_daily_ends_with_how_everyone_did(new_tab, owner, friend, set_clock):
    friend.work_out_daily(4)
    tasks.rebuild_leaderboards()
    set_clock(ist(12, 13))
    tab = new_tab().be(owner).visit("/")
    tab.guess("3623", "3632")
    tab.expect_text("2 players have finished, and 2 cracked it.")
    tab.expect_text("You are in place 1 among members.")
