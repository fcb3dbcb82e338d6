from playwright.sync_api import expect

from games.boards.models import Board
from leaderboards.tables import computing
from tests.helpers import at_once, befriend, member

TABLET = {"width": 820, "height": 1180}


def expect_on_screen(*locators):
    for locator in locators:
        expect(locator).to_be_in_viewport(ratio=1)


def test_a_newcomer_is_led_through_a_first_game_that_spends_no_daily(tab):
    expect_on_screen(tab.page.get_by_role("heading", name="Code Breaker"), tab.link("Sign in"))
    expect(tab.status).to_have_text("", use_inner_text=True)
    tab.button("Menu").click()
    expect_on_screen(tab.link("Standings"), tab.link("How to play"))
    assert tab.flaws() == []
    tab.press("Escape")
    tab.link("New here? Try a one-minute game").click()

    tab.expect_text("Three pegs are hidden")
    tab.guess("222")  # Straying from the advice does no harm.
    tab.expect_text("That was your own idea")
    for _ in range(12):
        tab.page.locator("button:has(.hand)").click()
    tab.expect_text("2 pegs are the right colour in the wrong place.")
    expect(tab.page.locator(".hand")).to_have_count(0)
    tab.guess("321")
    tab.expect_text("red, green, blue.")
    tab.guess("132")
    tab.link("Play today’s code").click()
    expect(tab.slot(4)).to_be_visible()
    expect(tab.page.get_by_text("New here?")).to_be_hidden()
    assert not Board.objects.exists()


def test_clues_are_said_for_three_rounds_and_afterwards_on_a_tap(tab):
    said = tab.page.locator("[data-guide]")
    tab.visit("/play/")
    for _ in range(3):
        tab.guess("1111")
        expect(said).to_contain_text("What row 1 tells you")
        Board.objects.filter(status="playing").update(secret="1234")
        tab.guess("1234")
        tab.button("Play again").click()
    tab.guess("1111")
    expect(said).to_be_hidden()
    Board.objects.filter(status="playing").update(secret="1234")
    tab.guess("1325")
    tab.rows.last.locator(".clue").click()
    expect(tab.notice).to_have_text(
        "1 peg is the right colour in the right place."
        " 2 pegs are the right colour in the wrong place."
    )
    tab.expect_draft("----")


def test_a_first_loss_is_met_kindly_and_shows_every_row(tab):
    tab.guess(*(f"111{last}" for last in "123456"), "4444", "5555", "4455", "5544")
    tab.expect_text("Good try!")
    tab.expect_text("cost you most")
    expect(tab.page.locator(".rows .grade")).to_have_count(0)
    expect(tab.page.locator("[data-after] .primary:visible")).to_have_text("Learn the clues")
    expect(tab.button("Share")).to_be_hidden()
    expect_on_screen(tab.rows.first, tab.rows.last)


def test_the_places_and_a_result_show_what_matters_without_scrolling(new_tab, owner):
    def five_friends_play():
        owner.win(guesses=6)
        for friend in map(member, ["asha", "bela", "chet", "dara", "esha"]):
            befriend(owner, friend)
            friend.win("daily", 3)
        computing.rebuild_all()

    at_once(five_friends_play)
    tab = new_tab().be(owner).visit("/")
    tab.guess("1122", "1344", "3526", "1462", "3632")
    tab.expect_text("New records!")
    tab.expect_text("asha beat you, in 3 guesses.")
    expect_on_screen(tab.page.locator(".new-record"), tab.rows.first, tab.rows.last)
    expect_on_screen(tab.visit("/you/").page.locator(".record").first)
    expect_on_screen(tab.visit("/standings/").page.get_by_role("row", name="esha"))
    row = tab.visit("/together/").page.get_by_role("listitem").filter(has_text="asha")
    expect_on_screen(row.get_by_text("Solve together"))


def test_on_a_tablet_the_colours_are_beside_the_first_row(new_tab):
    tab = new_tab(viewport=TABLET).visit("/")
    assert abs(tab.colour("1").bounding_box()["y"] - tab.slot(1).bounding_box()["y"]) < 150
    tab.guess("1122")
    assert tab.flaws() == []


def test_forgetting_the_device_empties_its_storage_and_its_other_tabs(tab):
    tab.guess("1122")
    tab.press("3", "4")
    other = tab.another("/accounts/forget/")
    other.button("Delete for good").click()
    other.expect_text("ready for somebody new")
    expect(tab.rows).to_have_count(0)
    tab.expect_draft("----")
    assert not [key for key in tab.page.evaluate("Object.keys(localStorage)") if "notes" in key]
