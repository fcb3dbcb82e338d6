import pytest
from playwright.sync_api import expect

from tests.helpers import at_once


@pytest.mark.parametrize(
    ("difficulty", "secret"), [("easy", "1234"), ("medium", "12345"), ("hard", "123456")]
)
def test_a_round_is_won_kept_over_a_reload_and_played_again(tab, difficulty, secret):
    tab.fix_secret(secret, difficulty=difficulty).guess(secret[::-1], secret)
    tab.page.reload()
    expect(tab.result).to_contain_text("Cracked in 2")
    tab.button("Play again").click()
    expect(tab.rows).to_have_count(0)
    tab.guess(secret)


def test_solving_on_the_last_row_is_a_win(tab):
    tab.fix_secret("1234").guess(*(f"55{a}{b}" for a in "456" for b in "456"), "1234")
    expect(tab.result).to_contain_text("Cracked in 10")
    expect(tab.rows.last).to_be_in_viewport(ratio=0.9)


def test_switching_difficulty_or_mode_parks_the_round_and_its_draft(tab):
    tab.fix_secret("1234").guess("1122")
    tab.press(*"56")
    tab.link("Hard").click()
    tab.page.wait_for_load_state()
    tab.expect_draft("------")
    tab.visit("/").expect_draft("----")
    tab.visit("/play/").expect_draft("56--")
    expect(tab.rows).to_have_count(1)


def test_play_again_finds_another_devices_round_and_no_beginners_card(new_tab, owner):
    tab = new_tab().be(owner).visit("/").fix_secret("1234")
    expect(tab.page.get_by_text("Find the 4 hidden colours")).to_be_visible()
    tab.guess("1234")
    at_once(lambda: owner.play(owner.open(secret="1234"), "5566"))
    tab.button("Play again").click()
    expect(tab.page.get_by_role("button", name="Guess 1: purple, purple")).to_be_visible()
    expect(tab.page.get_by_text("Find the 4 hidden colours")).to_be_hidden()
