"""From a guest's report to a new name, with a real push on the way."""

# ruff: noqa: F811

from playwright.sync_api import expect

from leaderboards.tasks import rebuild_leaderboards
from moderation.tasks import tell_staff_of_reports
from notifications.web_push import signing_key
from tests.browser.tab import look
from tests.helpers import at_once, member
from tests.notifications.conftest import service, start_service, work  # noqa: F401


def test_a_guest_reports_a_name_the_host_resets_it_by_phone_and_the_member_picks_another(
    new_tab, moderator, service, work
):
    culprit, phone = member("MrsRaoSmells"), service.new_browser(signing_key().public_key)
    assert moderator.send("/push", phone.subscription).status_code == 200
    culprit.win("daily", 1)
    rebuild_leaderboards()

    guest = new_tab().visit("/leaderboards/")
    guest.link("MrsRaoSmells").click()
    guest.link("Report the name").click()
    guest.expect_text("Is this name rude")
    look(guest, "guest-report")
    guest.button("Send the report").dblclick()
    guest.expect_text("A moderator will look, and")

    at_once(tell_staff_of_reports)
    work(minutes=2)
    [message] = phone.messages
    assert (message["text"], message["path"]) == ("Reports waiting for a moderator: 1", "/admin/")

    console = new_tab().be(moderator).visit("/you/")
    look(console, "staff-link")
    console.link("Moderation 1 to look at").click()
    console.link("MrsRaoSmells: name").click()
    console.expect_text("The name reported is “MrsRaoSmells”.")
    console.link("Reset name").click()
    console.page.get_by_label("The name is rude or hurtful.").check()
    console.button("Confirm: Reset name").click()
    console.expect_text("Nothing is waiting.")

    theirs = new_tab().be(culprit).visit("/")
    theirs.link("Choose a new name").click()
    theirs.page.get_by_label("New name").fill("sh1thead99")
    theirs.button("Change my name").click()
    theirs.expect_text("That name could be read as rude.")
    look(theirs, "new-name")
    theirs.page.get_by_label("New name").fill("BlueTiger")
    theirs.button("Change my name").dblclick()
    expect(theirs.page.get_by_role("heading", level=1)).to_have_text("BlueTiger")
    expect(guest.visit("/leaderboards/").link("BlueTiger")).to_be_visible()
