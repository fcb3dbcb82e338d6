from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Notice
from games.boards.models import Board
from social.matches.models import Match
from social.rooms import upkeep
from social.rooms.models import Room, Seat
from tests.browser.tab import DESKTOP, PHONE, look
from tests.helpers import at_once, befriend, member, wait_for


@pytest.fixture
def trio(owner, friend):
    befriend(third := member("third"), owner)
    for person in owner, friend, third:
        person.get("/inbox/")
    return owner, friend, third


@pytest.fixture
def drop_in(new_tab, set_clock):
    """Closes the last player's browser, lets time pass, and opens the next player's."""
    last = []

    def drop_in(person, path="/inbox/", *, hours, worker=True, **options):
        if last:
            last.pop().page.context.close()
            wait_for(lambda: not Seat.objects.filter(seen_at__gte=timezone.now()).exists())
        set_clock(timezone.now() + timedelta(hours=hours))
        if worker:
            at_once(upkeep.settle_over_days)
        last.append(new_tab(**options).be(person).visit(path))
        return last[0]

    return drop_in


def follow(tab, text):
    tab.page.locator("main").get_by_role("link", name=text).click()
    expect(tab.page.locator("[data-game]")).to_have_attribute("data-ready", "")


def set_hidden(tab, is_hidden):
    tab.page.evaluate(
        """(value) => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        is_hidden,
    )


def test_three_friends_who_are_never_online_together_take_turns(trio, drop_in):
    owner, friend, third = trio
    tab = drop_in(owner, "/together/", hours=0)
    look(tab, "days-together")
    tab.link("Solve together with friend").click()
    look(tab, "days-start")
    tab.page.get_by_label("Hard").check()
    tab.button("Take turns over days").click()
    tab.expect_text("Play the first row!")
    Board.objects.update(secret="123456")
    tab.guess("112233")
    tab.button("Say something").click()
    tab.button("Go ahead!").click()
    expect(tab.notice).to_contain_text("Go ahead!")
    tab.button("Players and invitations").click()
    tab.button("Invite third").click()
    tab.button("Invited third").wait_for()

    tab = drop_in(friend, hours=5)
    look(tab, "days-inbox")
    tab.visit("/games/")
    look(tab, "days-play")
    tab.button("Join").click()
    expect(tab.banner).to_contain_text("owner played row 1. owner: “Go ahead!”")
    tab.expect_text("3 days left")
    look(tab, "days-first-visit")
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    tab.guess("445566")
    expect(tab.banner).to_be_hidden()

    tab = drop_in(third, hours=5)
    tab.button("Join").click()
    tab.expect_text("It is owner’s turn.")

    # The owner is reminded once, but plays nothing. Then the worker stops for a day.
    tab = drop_in(owner, hours=54)
    tab.expect_text("Your turn on the board with friend ends soon.")
    tab = drop_in(friend, Room.objects.get().get_absolute_url(), hours=24, worker=False)
    expect(tab.banner).to_contain_text("third joined. owner missed a turn.")
    tab.guess("123465")

    tab = drop_in(third, hours=8, viewport=DESKTOP)
    follow(tab, "friend played a row. It is your turn.")
    expect(tab.page.locator(".played[data-new]")).to_have_count(1)
    look(tab, "days-desktop")
    tab.guess("123456")

    tab = drop_in(owner, hours=1, locale="hi-IN", color_scheme="dark")
    assert Notice.objects.in_inbox().exclude(category="result").count() == 0
    follow(tab, "third ने आपके साझा बोर्ड का कोड तोड़ दिया।")
    expect(tab.rows).to_have_count(4)
    look(tab, "days-result")


def test_three_friends_who_are_never_online_together_agree(trio, drop_in, set_clock):
    owner, friend, third = trio
    room = owner.send("/rooms", {"kind": "coop", "pace": "days", "style": "agreed"}).json()
    Board.objects.update(secret="1234")
    for person in friend, third:
        person.act(room, "join")
    tab = drop_in(friend, f"/rooms/{room['id']}/", hours=1)
    tab.expect_text("Propose a row.")
    tab.press(*"1234", "Enter")
    tab.expect_text("Votes: 1 of 2")

    tab = drop_in(third, hours=30)
    follow(tab, "friend proposed a row. Do you agree?")
    look(tab, "days-proposal")
    tab.button("OK").click()
    set_hidden(tab, True)
    set_clock(timezone.now() + timedelta(minutes=5))
    owner.act(room, "phrases", {"phrase": "go_ahead"})
    tab.page.clock.set_system_time(tab.page.evaluate("Date.now()") / 1000 + 301)
    set_hidden(tab, False)
    expect(tab.banner.locator("p")).to_have_text("owner: “Go ahead!”")
    tab.button("Back it").click()
    expect(tab.result).to_contain_text("friend played the winning row.")


def test_a_match_is_sent_played_and_compared(trio, new_tab):
    owner, friend, third = trio
    rival = new_tab(viewport=DESKTOP).be(friend).visit("/help/")
    tab = new_tab(viewport=PHONE).be(owner).visit("/together/")
    tab.link("Match with friend").click()
    look(tab, "match-new")
    tab.button("Send the match").click()
    tab.button("Play code 1").wait_for()
    look(tab, "match-sent")
    at_once(lambda: third.ask("friend"))
    expect(rival.page.locator(".toasts .offer")).to_have_count(2)
    expect(rival.page.locator("[data-inbox-badge]").first).to_contain_text("2")
    look(rival, "match-toasts")
    match = Match.objects.get()
    Match.objects.update(codes=["1234"] * 3)
    for _ in range(3):
        board = friend.send(f"/matches/{match.pk}/board").json()
        friend.play(board, "1111", "2222", "1234")

    tab.button("Play code 1").click()
    for number in 1, 2, 3:
        tab.expect_text(f"Code {number} of 3")
        expect(tab.slot(1)).to_be_visible()
        tab.guess("1122", "1234")
        tab.expect_text("friend cracked it in 3 guesses.")
        if number < 3:
            tab.button("Next code").click()
    look(tab, "match-code")
    tab.link("See the match").click()
    tab.expect_text("You won!")
    tab.expect_text("You made the better guesses")
    look(tab, "match-result")
    rival.expect_text("owner won your match.")
