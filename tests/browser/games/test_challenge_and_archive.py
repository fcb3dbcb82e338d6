from playwright.sync_api import expect

from games.boards.models import Result
from games.daily.models import DailyCode
from leaderboards.models import Entry
from leaderboards.tables import computing


def test_a_challenge_built_in_one_browser_is_cracked_in_another(new_tab):
    maker = new_tab()
    maker.page.clock.install()
    maker.visit("/challenges/new/?difficulty=medium").click_colours("61625")
    maker.button("Make link").click()
    link = maker.page.get_by_label("The link", exact=True).input_value()
    assert "61625" not in maker.page.evaluate("JSON.stringify(localStorage)").replace('\\",\\"', "")

    solver = new_tab().visit(link)
    solver.guess("11223")
    assert "61625" not in solver.visit(link).page.content()
    solver.guess("61625")
    expect(solver.result).to_contain_text("Cracked in 2")
    maker.page.clock.fast_forward(10_000)
    expect(maker.page.locator("[data-attempts]")).to_contain_text("2 guesses")


def test_an_unsent_guess_stays_with_its_own_challenge(new_tab, owner):
    first, second = owner.challenge("1111"), owner.challenge("2222")
    tab = new_tab().visit(first["url"])
    tab.route("**/api/**", lambda route: route.abort())
    tab.press(*"3456", "Enter")
    expect(tab.status).to_contain_text("Not saved")
    tab.visit(second["url"]).expect_draft("----")
    tab.page.unroute("**/api/**")
    expect(tab.visit(first["url"]).rows).to_have_count(1)


def test_an_archive_win_leaves_the_streak_and_leaderboards_alone(new_tab, owner):
    DailyCode.objects.create(date="2031-03-11", code="1234")
    tab = new_tab().be(owner).visit("/archive/")
    tab.link("11 March: play").click()
    tab.page.wait_for_load_state()
    tab.guess("1122", "1234")
    expect(tab.result).to_contain_text("What luck!")
    tab.link("Another day").click()
    expect(tab.link("11 March: cracked in 2 guesses, in the archive")).to_be_visible()
    assert (owner.read("/stats")["streak"], Result.objects.get().ranked) == (0, False)
    computing.rebuild_all()
    assert not Entry.objects.exists()
