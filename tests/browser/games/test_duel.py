from playwright.sync_api import expect

from games.boards.models import Board


def build_and_pass(tab, maker, secret, breaker):
    tab.button(f"I’m {maker}").click()
    tab.press(*secret, "Enter")
    tab.expect_text(f"Pass the device to {breaker}")
    expect(tab.page.locator("[data-rows] .peg")).to_have_count(0)
    tab.button(f"I’m {breaker}").click()


def test_a_duel_is_won_then_drawn_with_a_running_tally_and_no_server(new_tab):
    tab = new_tab().visit("/duel/")
    tab.page.context.set_offline(True)
    tab.page.get_by_label("First player").fill("<b>1234")
    tab.button("Start the duel").click()
    build_and_pass(tab, "<b>1234", "1234", "Player 2")
    tab.guess("1122", "1234")
    tab.button("Swap roles").click()
    build_and_pass(tab, "Player 2", "6655", "<b>1234")
    tab.guess("6655")
    expect(tab.result).to_contain_text("<b>1234 wins!")

    tab.button("Rematch").click()
    for maker, breaker in ("Player 2", "<b>1234"), ("<b>1234", "Player 2"):
        build_and_pass(tab, maker, "1111", breaker)
        tab.guess("1111")
        if maker == "Player 2":
            tab.button("Swap roles").click()
    expect(tab.result).to_contain_text("It’s a draw")
    tab.expect_text("<b>1234: 1 · Player 2: 0")
    assert not Board.objects.exists()


def test_a_reload_comes_back_to_the_cover_and_loses_nothing(new_tab):
    tab = new_tab().visit("/duel/")
    tab.page.get_by_label("Medium").check()
    tab.button("Start the duel").click()
    tab.button("I’m Player 1").click()
    tab.press(*"123")
    tab.page.reload()
    expect(tab.page.locator("[data-rows] .peg")).to_have_count(0)
    tab.press("6")
    build_and_pass(tab, "Player 1", "45", "Player 2")
    tab.guess("11223")
    tab.page.reload()
    tab.button("I’m Player 2").click()
    tab.guess("12345")
    expect(tab.result).to_contain_text("Player 2 cracked it in 2")
    tab.page.reload()
    expect(tab.button("Swap roles")).to_be_visible()
