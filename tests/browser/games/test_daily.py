from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from games.boards.models import Board, Result
from tests.helpers import TODAY, ist

NO_SHARE_SHEET = "navigator.share = undefined;"
NO_CLIPBOARD = "Object.defineProperty(navigator, 'clipboard', {value: undefined});"


def test_every_place_and_device_clock_gets_the_same_puzzle(new_tab, set_clock):
    now = datetime(2031, 3, 30, 4, 30, tzinfo=UTC)  # The clocks change in Europe.
    for zone, days_off in ("America/New_York", 0), ("Europe/Rome", -1):
        set_clock(now)
        tab = new_tab(timezone_id=zone)
        tab.page.clock.install(time=now + timedelta(days=days_off))
        tab.visit("/").expect_text("30 Mar")
        tab.guess("1122")
        tab.guess(Board.objects.first().secret)
        tab.expect_text("next in 14 h 0 min")
    assert len(set(Board.objects.values_list("date", "secret"))) == 1


def test_a_round_across_midnight_survives_a_reload_and_the_new_daily_is_blank(tab, set_clock):
    set_clock(ist(12, 23, 59))
    tab.visit("/").guess("1122")
    set_clock(ist(13, 0, 1))
    tab.page.reload()
    expect(tab.banner).to_contain_text("59 min to finish")
    tab.guess("3632")
    assert Result.objects.values_list("date", "won").get() == (TODAY, True)
    tab.button("Play it").click()
    tab.expect_text("13 Mar")
    expect(tab.rows).to_have_count(0)


def test_a_solved_tab_offers_the_new_code_when_the_day_turns(new_tab, set_clock):
    tab = new_tab()
    tab.page.clock.install()
    tab.visit("/").guess("3632")
    # The answer with the streak sets the page's clock, so it must not come late.
    expect(tab.result.locator("dd").last).to_have_text("1")
    expect(tab.banner).to_be_hidden()
    set_clock(ist(13, 0, 0, 30))
    tab.page.clock.fast_forward("12:00:30")
    expect(tab.banner).to_contain_text("A new daily code is ready")

    tab.page.context.set_offline(True)
    tab.button("Play it").click()
    expect(tab.status).to_contain_text("Could not load")
    expect(tab.result).to_be_visible()
    tab.page.context.set_offline(False)
    tab.expect_text("13 Mar")
    expect(tab.check).to_be_visible()


def test_an_untouched_board_moves_on_by_itself_and_keeps_the_draft(new_tab, set_clock):
    tab = new_tab()
    tab.page.clock.install()
    tab.visit("/").press(*"12")
    set_clock(ist(13, 0, 0, 30))
    tab.page.clock.fast_forward("12:00:30")
    tab.expect_text("13 Mar")
    tab.expect_draft("12--")


def test_a_lost_daily_shares_as_selectable_clues_when_nothing_else_works(new_tab, server, owner):
    for _ in range(3):  # A beginner who loses is not offered Share.
        owner.win()
    tab = new_tab().be(owner)
    tab.page.add_init_script(NO_SHARE_SHEET + NO_CLIPBOARD)
    tab.visit("/").guess("1122", "3526")
    tab.button("Tools and clues").click()
    tab.button("Give up").click()
    tab.page.get_by_role("dialog", name="Give up this round?").get_by_text("Give up").last.click()
    tab.button("Share").click()
    text = f"Code Breaker, 12 March 2031\nX/10\n🟢⚪⚪⚪\n🟢🟡🟡⚪\n{server.url}/"
    field = tab.page.get_by_label("Text to copy")
    expect(field).to_have_value(text)
    assert field.evaluate("(field) => field.selectionEnd - field.selectionStart") >= len(text)


@pytest.mark.parametrize(
    ("device", "shared"),
    [
        ("navigator.share = async ({text}) => { window.shared = text }", "window.shared"),
        (NO_SHARE_SHEET, "navigator.clipboard.readText()"),
    ],
    ids=["share sheet", "clipboard"],
)
def test_a_win_is_shared_the_best_way_there_is(new_tab, device, shared):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    tab.page.add_init_script(device)
    tab.visit("/").guess("1122", "3632")
    tab.button("Share").click()
    assert "2/10\n🟢⚪⚪⚪\n🟢🟢🟢🟢\n" in tab.page.evaluate(shared)


def test_a_second_day_extends_the_streak_on_the_result(tab, set_clock):
    tab.guess("3632")
    set_clock(ist(13, 12))
    tab.fix_secret("1234", "daily").guess("1234")
    expect(tab.result.locator("dd").last).to_have_text("2")
