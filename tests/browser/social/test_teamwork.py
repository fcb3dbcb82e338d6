from playwright.sync_api import expect

from games.boards.models import Board
from tests.browser.tab import look
from tests.helpers import share_board


def test_a_stranger_gets_in_and_two_agree_take_turns_point_and_share_notes(
    new_tab, owner, outsider
):
    host = new_tab().be(owner).visit("/shared-board/")
    host.page.get_by_label("Hard").check()
    host.page.get_by_label("Agreed").check()
    host.button("Open a shared board").click()
    host.expect_text("Only you so far")
    Board.objects.update(secret="123456")
    visitor = new_tab(locale="hi-IN", color_scheme="dark").be(outsider).visit(host.page.url)
    visitor.button("दोस्ती का अनुरोध भेजें").click()
    visitor.expect_text("आपका अनुरोध चला गया है")
    look(visitor, "stranger")
    host.button("Answer").click()
    host.page.get_by_role("button", name="Accept").click()
    visitor.button("बोर्ड पर जाएँ").click()
    host.press("Escape")
    host.expect_text("2 here")

    visitor.expect_text("कोई पंक्ति सुझाएँ।")
    visitor.press(*"1122")
    expect(host.page.get_by_role("img", name="so far: red, red, blue, blue")).to_be_visible()
    host.button("Copy the row of outsider").click()
    host.expect_draft("1122--")
    host.press(*"33")
    host.button("Propose").click()
    host.expect_text("Votes: 1 of 2")
    look(visitor, "proposal")
    visitor.button("साथ दें").click()
    expect(host.rows).to_have_count(1)
    host.expect_draft("------")

    host.button("Point at a row or peg").click()
    host.rows.locator(".cells > *").nth(2).click()
    expect(visitor.page.locator(".pointed .peg")).to_have_attribute("data-colour", "2")
    host.expect_draft("------")
    look(host, "pointing")
    host.button("Point at a row or peg").press("Enter")
    host.press("5")
    expect(host.notice).to_contain_text("row 1, place 5")
    host.button("Say something").click()
    host.button("Look at the notepad.").click()
    expect(visitor.notice).to_have_text("owner: नोटपैड देखिए।")
    for tab in host, visitor:
        tab.page.locator("[data-open-notepad]").click()
    visitor.route("**/notepad", lambda route: route.abort(), times=1)
    visitor.page.locator('[data-notepad] [value="2:6"]').dblclick()
    expect(host.button("Place 2, orange, circled")).to_be_visible()
    look(host, "notepad")

    host.page.locator("[data-open-notepad]").click()
    host.button("Players and invitations").click()
    look(host, "invite")
    host.page.get_by_label("In turns").check()
    host.press("Escape")
    host.button("Pass").click()
    host.expect_text("It is outsider’s turn.")
    host.press(*"444444", "Enter")
    expect(host.notice).to_contain_text("They can see your row")
    visitor.press(*["Backspace"] * 4)
    visitor.guess("123456")
    expect(host.result).to_contain_text("owner cut 46,656 codes to")
    expect(host.result).to_contain_text("your first round together")
    look(host, "credits")


def test_in_turns_a_row_that_was_ready_can_be_checked_at_once(new_tab, owner, friend):
    room = share_board(owner, friend)
    owner.send(f"/rooms/{room['id']}/teamwork", {"style": "turns"}, "patch")
    tab = new_tab().be(friend).visit(f"/rooms/{room['id']}/")
    tab.expect_text("It is owner’s turn.")
    tab.stop_clock()
    tab.press(*"3344")
    owner.play_in(room, "1122")
    expect(tab.rows).to_have_count(1)
    tab.press("Enter")
    expect(tab.rows).to_have_count(2)


def test_a_host_sees_that_an_invitation_was_declined(new_tab, owner, friend):
    room = owner.host()
    tab = new_tab().be(owner).visit(f"/rooms/{room['id']}/")
    tab.button("Invite friend").click()
    expect(tab.button("Invited friend")).to_be_disabled()
    friend.act(room, "decline")
    tab.expect_text("declined")
    look(tab, "declined")
    tab.button("Invite again friend").click()
    expect(tab.button("Invited friend")).to_be_disabled()
