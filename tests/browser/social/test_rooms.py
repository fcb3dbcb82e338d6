import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.boards.models import Board, Guess
from tests.browser.tab import DESKTOP, PHONE
from tests.helpers import at_once, befriend, ist, member, share_board, start_race, wait_for


def race_to_the_start(host, rival, difficulty="Easy"):
    host.visit("/race/").page.get_by_label(difficulty).check()
    host.button("Make a race").click()
    code = host.page.locator(".short-code").inner_text()
    rival.visit("/together/").page.get_by_label("Got a code").fill(
        f" {code[:3]} {code[3:]}".lower()
    )
    rival.press("Enter")
    rival.expect_text("to start")
    host.button("Start").click()
    for tab in host, rival:
        expect(tab.check).to_be_visible()
    for tab in host, rival:
        expect(tab.page.locator("[data-countdown]")).to_be_hidden()


def fix_room_secret(secret):
    Board.objects.playing().filter(rooms__isnull=False).update(secret=secret)


def rival_clues(tab):
    return tab.page.locator("[data-rival] li")


@pytest.fixture
def pair(new_tab, owner, friend):
    """Two friends on one board."""
    (room,) = at_once(lambda: share_board(owner, friend))
    return [new_tab().be(person).visit(f"/rooms/{room['id']}/") for person in (owner, friend)]


def test_a_member_and_a_guest_race_to_the_end_on_phones_and_rematch(new_tab, owner):
    host, rival = new_tab().be(owner), new_tab()
    race_to_the_start(host, rival, "Hard")
    fix_room_secret("123456")
    host.guess("112233", "445566", "123456")
    expect(rival_clues(rival)).to_have_count(3)
    expect(rival_clues(rival).last).to_be_in_viewport(ratio=1)
    expect(rival.banner).to_contain_text("Do it in 2 to win")
    expect(host.banner).to_contain_text("to finish")
    rival.page.reload()
    rival.guess("111222", "123456")
    expect(rival.result).to_contain_text("You win!")
    expect(host.result).to_contain_text("Fewer guesses wins")
    host.button("Rematch").click()
    rival.button("Accept rematch").click()
    for tab in host, rival:
        expect(tab.rows).to_have_count(0)
        expect(tab.check).to_be_visible()


def test_rows_played_while_a_racer_is_cut_off_appear_once(new_tab):
    host, rival = new_tab(), new_tab()
    race_to_the_start(host, rival)
    fix_room_secret("1234")
    rival.page.context.set_offline(True)
    expect(rival.banner).to_contain_text("No connection")
    host.guess("1122", "3344")
    rival.page.context.set_offline(False)
    expect(rival_clues(rival)).to_have_count(2)
    host.guess("5566")
    expect(rival_clues(rival)).to_have_count(3)


def test_with_sockets_blocked_polling_finishes_a_race(new_tab):
    host, rival = new_tab(), new_tab()
    for tab in host, rival:
        tab.route("**/ws/**", lambda socket: None)
    race_to_the_start(host, rival)
    fix_room_secret("1234")
    rival.guess("1122")
    expect(rival_clues(host)).to_have_count(1)
    host.guess("1234")
    expect(host.result).to_contain_text("You win!")
    expect(rival.banner).to_contain_text("They win")


def test_a_races_last_minutes_run_down_between_snapshots(new_tab, owner, friend, set_clock):
    (room,) = at_once(lambda: start_race(owner, friend))
    set_clock(ist(12, 12, 1))
    at_once(lambda: [friend.play_in(room, code) for code in ("1122", "3344", "1234")])
    tab = new_tab().be(owner)
    tab.route("**/ws/rooms/**", lambda socket: None)
    tab.stop_clock()
    expect(tab.visit(f"/rooms/{room['id']}/").banner).to_contain_text("5 min left")
    tab.page.clock.set_system_time(60 + 90)
    tab.page.clock.run_for(250)
    expect(tab.banner).to_contain_text("4 min left")
    expect(tab.page.locator("[data-clock]")).to_contain_text("3:")


def test_the_rival_becomes_host_when_the_host_leaves_the_lobby(new_tab):
    host, rival = new_tab().visit("/race/"), new_tab()
    host.button("Make a race").click()
    host.expect_text("Waiting for a rival")
    rival.visit(host.page.url).button("Join the race").click()
    rival.expect_text("to start")
    host.button("Leave").click()
    rival.expect_text("Waiting for a rival")
    new_tab().visit(rival.page.url).button("Join the race").click()
    expect(rival.button("Start")).to_be_enabled()


def test_friends_share_a_board_and_find_their_own_rounds_unchanged(new_tab, owner, friend):
    host, visitor = (new_tab().be(person).visit("/") for person in (owner, friend))
    for tab, draft in (host, "12"), (visitor, "65"):
        tab.fix_secret("6666").guess("1111")
        tab.press(*draft)
    host.open_friends()
    host.expect_text("online")
    host.button("Open a shared board").click()
    host.expect_text("Only you so far")
    host.button("Players and invitations").click()
    host.button("Invite friend").click()
    host.press("Escape")
    visitor.expect_text("owner invites you to their board")
    visitor.open_friends()
    visitor.button("Visit board of owner").click()
    visitor.expect_text("2 here")
    fix_room_secret("1234")

    visitor.press(*"34")
    expect(host.page.get_by_role("img", name="Their row so far: green, yellow")).to_be_visible()
    host.guess("1122")
    expect(visitor.page.get_by_role("button", name="Played by owner")).to_be_visible()
    visitor.expect_draft("34--")
    visitor.button("👏").click()
    expect(host.notice).to_have_text("👏 friend")
    visitor.press("Backspace", "Backspace")
    visitor.page.wait_for_timeout(1200)  # A guess made just after a friend's is held back.
    visitor.guess("1234")
    expect(host.result).to_contain_text("friend played the winning row")
    host.button("Next code").click()
    expect(visitor.rows).to_have_count(0)

    for tab, draft in (host, "12--"), (visitor, "65--"):
        tab.link("My round").click()
        tab.expect_draft(draft)
        expect(tab.rows).to_have_count(1)


@pytest.mark.parametrize("code", ["3344", "1122"], ids=["another row", "the same row"])
def test_the_slower_of_two_checks_is_told_and_keeps_the_draft(pair, code):
    quick, slow = pair
    held = []
    slow.route("**/guesses", lambda route: held.append(route))
    slow.press(*code, "Enter")
    quick.guess("1122")
    expect(slow.rows).to_have_count(1)
    held[0].continue_()
    expect(slow.notice).to_contain_text("got there first")
    slow.expect_draft("3344" if code == "3344" else "----")
    assert Guess.objects.count() == 1


def test_a_removed_visitor_is_shown_out(pair):
    host, visitor = pair
    visitor.open_friends()
    visitor.button("Close").click()  # This submits a form without leaving the page.
    host.button("Players and invitations").click()
    host.button("Remove friend").click()
    host.button("Remove").click()
    visitor.expect_text("The host has to invite you")


def test_a_request_and_a_challenge_reach_a_member_on_any_page(new_tab, owner, friend, outsider):
    tab = new_tab().be(friend).visit("/help/")
    at_once(lambda: outsider.ask("friend"))
    tab.expect_text("outsider wants to be your friend")
    host = new_tab().be(owner).visit("/")
    host.open_friends()
    host.button("Race friend").click()
    tab.expect_text("owner challenges you to a race")
    tab.link("Open").click()
    tab.button("Join the race").click()
    host.expect_text("friend is in")


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", DESKTOP)])
def test_rooms_have_no_accessibility_flaws(new_tab, owner, friend, scheme, size):
    tab, rival = new_tab(color_scheme=scheme, viewport=size).be(owner), new_tab()
    flaws = tab.visit("/together/").flaws() + tab.visit("/race/").flaws()
    tab.button("Make a race").click()
    tab.expect_text("Waiting for a rival")
    flaws += tab.flaws() + rival.visit(tab.page.url).flaws()
    race_to_the_start(tab, rival)
    fix_room_secret("1234")
    rival.guess("1122", "1234")
    flaws += tab.flaws()
    tab.guess("1234")
    flaws += tab.flaws()
    (room,) = at_once(lambda: share_board(owner, friend))
    tab.visit(f"/rooms/{room['id']}/").guess("1122")
    flaws += tab.flaws() + rival.visit(tab.page.url).flaws() + tab.visit("/duel/").flaws()
    tab.button("Start the duel").click()
    assert flaws + tab.flaws() == []


def test_the_host_frees_the_seat_of_a_rival_who_has_gone(new_tab, owner, guest):
    (room,) = at_once(owner.host)
    at_once(lambda: guest.act(room, "join"))
    host = new_tab().be(owner).visit(f"/rooms/{room['id']}/")
    host.button("Free the seat").click()
    host.button("Remove").click()
    host.expect_text("Waiting for a rival")


def test_a_beaten_racer_sees_a_rematch_offer_and_their_own_ends_with_the_page(
    new_tab, owner, friend, set_clock
):
    (room,) = at_once(lambda: start_race(owner, friend))
    set_clock(ist(12, 12, 1))
    winner, beaten = (new_tab().be(each).visit(f"/rooms/{room['id']}/") for each in (owner, friend))
    winner.guess("1234")
    winner.button("Rematch").click()
    expect(beaten.banner).to_contain_text("owner wants a rematch")
    winner.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      delete document.hidden;
    }""")
    expect(beaten.banner).not_to_contain_text("rematch")
    winner.button("Rematch").click()
    beaten.button("Accept").click()
    beaten.button("Start the rematch").click()
    expect(winner.check).to_be_visible()


def test_a_shared_board_keeps_still_and_tells_its_rows_and_players_apart(new_tab, owner):
    anna, anka = visitors = at_once(lambda: member("anna"), lambda: member("anka"))
    at_once(lambda: [befriend(owner, visitor) for visitor in visitors])
    (room,) = at_once(lambda: share_board(owner, *visitors))
    at_once(lambda: [anna.play_in(room, "1122"), anka.play_in(room, "3344")])
    host, *others = (
        new_tab().be(each).visit(f"/rooms/{room['id']}/") for each in (owner, *visitors)
    )
    for _ in range(2):
        host.button("Dismiss").first.click()  # Closes the notice about each new friend.
    top = host.rows.first.bounding_box()["y"]
    for tab in others:
        tab.press(*"123")
    expect(host.page.get_by_role("img", name="Their row so far:")).to_have_count(2)
    assert host.rows.first.bounding_box()["y"] == top
    tags = [f"{turn}{each.user.player.animal}" for turn, each in enumerate(visitors, start=1)]
    expect(host.rows.locator(".turn")).to_have_text(tags)

    User.objects.filter(username="anka").update(username="Renamed")
    at_once(lambda: anna.play_in(room, "5566"))
    expect(host.page.get_by_role("button", name="Played by Renamed")).to_be_visible()
    wait_for(lambda: "anka" not in host.page.locator("main").inner_html())

    others[0].button("Players and invitations").click()
    others[0].button("Block Renamed").click()
    others[0].expect_text("You will leave this room")
    others[0].button("Block").click()
    host.expect_text("2 here")


def test_the_invite_list_follows_the_hosts_friends(new_tab, owner, outsider):
    (room,) = at_once(owner.host)
    host = new_tab().be(owner).visit(f"/rooms/{room['id']}/")
    at_once(lambda: befriend(owner, outsider))
    host.page.evaluate("dispatchEvent(new Event('friendschanged'))")
    host.button("Invite outsider").click()
    expect(host.button("Invited outsider")).to_be_disabled()
