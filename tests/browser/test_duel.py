from itertools import product

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from games.boards.models import Board
from games.rules import score_guess

SCORE_EVERY_PAIR = """async ([url, codes]) => {
  const { scoreGuess } = await import(url);
  const clues = codes.flatMap((secret) => codes.map((guess) => scoreGuess(secret, guess)));
  return clues.map(({ exact, misplaced }) => `${exact}${misplaced}`).join("");
}"""


@pytest.mark.parametrize(("pegs", "step"), [(4, 1), (5, 53), (6, 311)])
def test_the_browsers_clues_agree_with_the_servers(tab, pegs, step):
    codes = ["".join(code) for code in product("123456", repeat=pegs)][::step]
    found = tab.page.evaluate(SCORE_EVERY_PAIR, [static("games/clues.js"), codes])
    agrees = found == "".join(
        "{}{}".format(*score_guess(*pair)) for pair in product(codes, repeat=2)
    )
    assert agrees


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
        tab.guess(*(f"22{a}{b}" for a in "34" for b in "23456"))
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
