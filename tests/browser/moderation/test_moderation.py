from playwright.sync_api import expect

from leaderboards.standings import tasks
from tests.browser.tab import DESKTOP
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
    leader = public.page.locator(".standings tbody th").first
    expect(leader).to_have_text("friend")

    reporter.button("Players and reactions").click()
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


def test_the_daily_ends_with_how_everyone_did(new_tab, owner, friend, set_clock):
    friend.win("daily", guesses=4)
    tasks.rebuild_leaderboards()
    set_clock(ist(12, 13))
    tab = new_tab().be(owner).visit("/")
    tab.guess("1122", "3632")
    tab.expect_text("2 played, averaging 3.0. You beat 100% of the others.")
    tasks.refresh_changed_leaderboards()
    tab.expect_text("1st among your friends")
