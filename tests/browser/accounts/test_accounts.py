import time

import httpx
import pytest
from playwright.sync_api import expect

from accounts.models import User
from common.models import Receipt
from games.boards.models import Guess, Result
from tests.helpers import PASSWORD, at_once, member, wait_for


def test_a_round_begun_as_a_guest_is_finished_on_another_device(tab, new_tab):
    tab.guess("1122")
    tab.press(*"13")
    tab.sign_up("newcomer").expect_draft("13--")
    expect(tab.rows).to_have_count(1)
    other = new_tab().sign_in("newcomer")
    expect(other.rows).to_have_count(1)
    other.guess("3632")
    other.expect_text("Cracked in 2 guesses")
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.expect_text("Cracked in 2 guesses")
    points = Result.objects.get().points
    for device in tab, other:
        device.visit("/stats/")
        expect(device.page.locator("#history li")).to_have_count(1)
        device.expect_text(f"{points} points in")


def test_the_merge_is_offered_beside_a_playable_board(tab, owner):
    tab.fix_secret("1234").guess("1234")
    tab.sign_in("owner").guess("1122")
    tab.button("Add them").click()
    tab.expect_text("now in your account")
    assert owner.read("/stats")["won"] == 1


@pytest.mark.parametrize(
    "warned", [True, False], ids=["told by the other tab", "told by the server"]
)
def test_an_open_tab_follows_a_sign_in_and_out_and_keeps_its_draft(new_tab, owner, warned):
    owner.play(owner.open("daily"), "4444", "5555")
    tab = new_tab()
    if not warned:
        tab.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    tab.visit("/").guess("1122")
    tab.press(*"6543")

    other = tab.another("/").sign_in("owner")
    if not warned:
        tab.check.click()
    expect(tab.rows).to_have_count(2)
    tab.expect_draft("6543")

    other.sign_out()  # A member's tab also hears of this through its socket.
    expect(tab.rows).to_have_count(1)
    tab.expect_draft("6543")
    assert Guess.objects.count() == 3


def test_signing_out_leaves_nothing_of_the_account_in_the_browser(new_tab):
    board = member("willow").open("daily")
    tab = new_tab().sign_in("willow")
    tab.press(*"12")
    assert board["id"] in str(tab.page.context.storage_state())
    tab.sign_out()
    left = str(tab.page.context.storage_state())
    assert not any(trace in left for trace in (board["id"], "member", "willow"))
    tab.expect_draft("----")


def test_a_slow_sign_out_is_not_cut_off_by_its_own_closing_socket(new_tab, owner):
    def answer_late(route):
        response = route.fetch(max_redirects=0)
        time.sleep(3)
        route.fulfill(response=response)

    tab = new_tab().be(owner).visit("/accounts/logout/")
    wait_for(lambda: User.objects.get().seen_at)
    requested = []
    tab.page.on("request", lambda request: requested.append((request.method, request.url)))
    tab.route("**/accounts/logout/", answer_late, times=1)
    tab.button("Sign out").click()
    tab.expect_text("You have signed out")
    assert [method for method, url in requested if "logout" in url] == ["POST"]


def test_friends_are_made_from_the_menu_without_leaving_the_board(new_tab, owner, outsider):
    owner.win("daily", guesses=3)
    asking = new_tab().be(owner).visit("/play/")
    asking.open_friends()
    name = asking.page.get_by_label("Add a friend by name")
    name.fill("outsidr")
    name.press("Enter")
    asking.expect_text("no player with that name")
    expect(name).to_have_value("outsidr")
    name.fill("@Outsider")
    name.press("Enter")
    asking.expect_text("Request sent to outsider")

    asked = new_tab().be(outsider).visit("/")
    expect(asked.page.locator("[data-open-menu] .badge")).to_contain_text("1")
    asked.open_friends()
    asked.button("Accept owner").click()
    asked.expect_text("code in 3")
    expect(asked.page.locator(".masthead .badge").first).to_be_hidden()
    assert asked.flaws() == []


def test_a_personal_link_leads_a_newcomer_through_sign_up_to_a_request(new_tab, owner):
    tab = new_tab().visit("/players/owner/")
    tab.page.get_by_role("main").get_by_role("link", name="Sign up").click()
    tab.page.get_by_label("Username").fill("newcomer")
    for field in tab.page.get_by_label("Password").all():
        field.fill("a long new one")
    tab.press("Enter")
    tab.button("Add friend").click()
    tab.expect_text("Request sent to owner")
    tab.button("Block").click()
    tab.page.get_by_role("dialog", name="Block owner?").get_by_role("button", name="Block").click()
    tab.expect_text("owner is blocked")


def test_a_replay_shows_one_row_at_a_time(new_tab, owner):
    tab = new_tab().be(owner).visit(f"/stats/rounds/{owner.win(guesses=2)['id']}/")
    codes = tab.page.locator(".steps .step > .code, .answer > .code").filter(visible=True)
    for shown, label in enumerate(["Replay row by row", "Next row", "Show the code"], start=1):
        tab.button(label).click()
        expect(codes).to_have_count(shown)


def test_the_open_friends_page_hears_of_an_acceptance(new_tab, owner, outsider):
    tab = new_tab().be(owner).visit("/friends/")
    tab.page.get_by_label("Add a friend by name").fill("outsider")
    tab.press("Enter")
    tab.expect_text("Waiting for an answer")
    at_once(lambda: outsider.ask("owner"))
    tab.expect_text("outsider is now your friend")
    expect(tab.button("Race outsider")).to_be_visible()
    expect(tab.page.get_by_text("Waiting for an answer")).to_be_hidden()


def test_a_sign_in_whose_answer_is_lost_can_be_sent_again(tab, owner):
    def lose_the_answer(route):
        request = route.request
        httpx.post(request.url, content=request.post_data, headers=request.all_headers())
        route.fulfill(status=204)

    tab.guess("1122")
    tab.visit("/accounts/login/").page.get_by_label("Username or e-mail").fill("owner")
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.route("**/accounts/login/", lose_the_answer, times=1)
    with tab.page.expect_response("**/accounts/login/"):
        tab.button("Sign in").click()
    assert Receipt.objects.get().location == "/"
    tab.sign_in("owner").button("Add them").click()
    expect(tab.rows).to_have_count(1)


def test_on_a_phone_the_offer_fits_and_warns_before_it_costs_a_ranked_loss(tab, owner):
    at_once(lambda: owner.play(owner.open("daily"), "1111"))
    tab.guess("1122", "3632")
    tab.sign_in("owner")
    for answer in "Add them", "No, thanks":
        expect(tab.button(answer)).to_be_in_viewport(ratio=1)
    tab.button("Add them").click()
    warning = tab.page.get_by_role("dialog", name="Before you add them")
    assert "one.\n\nThe daily you have begun" in warning.inner_text()
    warning.get_by_role("button", name="Add them").click()
    expect(tab.result).to_contain_text("Cracked in 2")
