from playwright.sync_api import expect

from accounts.models import Player
from games.boards.models import Guess
from tests.helpers import at_once, wait_for


def test_a_guess_with_no_connection_shows_as_not_saved_and_is_stored_once(tab):
    tab.page.context.set_offline(True)
    tab.press(*"1122", "Enter")
    expect(tab.status).to_contain_text("Not saved yet")
    expect(tab.button("Retry")).to_be_visible()
    expect(tab.rows).to_have_count(0)
    tab.press("Backspace", "Enter")
    tab.expect_draft("1122")
    tab.page.context.set_offline(False)
    expect(tab.rows).to_have_count(1)
    expect(tab.status).to_contain_text("Saved")
    assert Guess.objects.count() == 1


def test_a_slow_guess_shows_as_saving_and_not_yet_as_played(tab):
    held = []
    tab.route("**/guesses", lambda route: held.append(route))
    tab.press(*"1122", "Enter")
    wait_for(lambda: tab.page.wait_for_timeout(10) or held)
    expect(tab.status).to_contain_text("Saving")
    expect(tab.rows).to_have_count(0)
    held[0].continue_()
    expect(tab.rows).to_have_count(1)


def test_a_lost_answer_does_not_play_the_guess_twice(tab):
    tab.route("**/guesses", lambda route: (route.fetch(), route.abort()), times=1)
    tab.guess("1122")
    tab.expect_draft("----")
    assert Guess.objects.count() == 1


def test_an_unconfirmed_guess_survives_a_reload(tab):
    tab.route("**/guesses", lambda route: route.abort())
    tab.press(*"1122", "Enter")
    expect(tab.status).to_contain_text("Not saved")
    tab.page.reload()
    expect(tab.status).to_contain_text("Not saved")
    tab.page.unroute("**/guesses")
    expect(tab.rows).to_have_count(1)
    assert Guess.objects.count() == 1


def test_a_guess_that_another_tab_beat_keeps_its_draft(tab):
    other = tab.another("/")
    tab.guess("1122")
    other.press(*"3456", "Enter")
    expect(other.notice).to_contain_text("Your row was not played")
    expect(other.rows).to_have_count(1)
    other.expect_draft("3456")


def test_cleared_cookies_give_a_new_board_and_keep_the_draft(tab):
    tab.guess("1122")
    tab.page.context.clear_cookies()
    tab.press(*"3456", "Enter")
    expect(tab.notice).to_contain_text("Your row was not played")
    expect(tab.rows).to_have_count(0)
    tab.check.click()
    expect(tab.rows).to_have_count(1)


def test_statistics_that_fail_to_load_say_so(tab):
    tab.route("**/api/stats", lambda route: route.abort())
    tab.guess("3632")
    expect(tab.status).to_contain_text("Could not load")
    expect(tab.result.locator("dd").last).to_have_text("…")
    tab.page.unroute("**/api/stats")
    expect(tab.result.locator("dd").last).to_have_text("1")


def test_a_board_whose_script_never_comes_does_not_look_empty(new_tab):
    tab = new_tab()
    tab.route("**/daily.*.js", lambda route: route.abort())
    tab.visit("/").expect_text("Loading the board")
    expect(tab.check).to_be_hidden()
    expect(tab.link("Retry")).to_be_hidden()
    tab.finish_animations()
    expect(tab.link("Retry")).to_be_visible()


def test_the_game_works_with_storage_switched_off_or_mangled(new_tab):
    for sabotage in [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('off') }})",
        "localStorage['codebreaker:notes:new:daily:2031-03-12'] = '{\"value\": {\"notes\": 7'",
    ]:
        tab = new_tab()
        tab.page.add_init_script(sabotage)
        tab.visit("/").guess("3632")
        expect(tab.result).to_contain_text("Cracked in 1")


def test_nothing_in_the_browser_holds_the_secret_in_mid_round(tab):
    responses = []
    tab.page.on("response", lambda response: responses.append(response))
    tab.fix_secret("645312", difficulty="hard").guess("112233", "445566")
    tab.press(*"123")
    seen = [response.text() for response in responses if "/static/" not in response.url]
    seen += [tab.page.content(), str(tab.page.context.storage_state())]
    assert any("445566" in text for text in seen)
    assert not any("645312" in text for text in seen)


def test_another_tab_does_not_erase_an_unconfirmed_guess(tab):
    tab.guess("1122")
    other = tab.another("/")
    tab.route("**/guesses", lambda route: route.abort())
    tab.press(*"2233", "Enter")
    expect(tab.status).to_contain_text("Not saved")
    other.press("6")
    tab.page.reload()
    tab.expect_draft("2233")
    tab.page.unroute("**/guesses")
    expect(tab.rows).to_have_count(2)


def test_colours_typed_while_a_row_saves_go_into_the_next(tab):
    tab.page.context.set_offline(True)
    tab.press(*"1122", "Enter", *"345", "Backspace", "Enter")
    tab.page.context.set_offline(False)
    expect(tab.rows).to_have_count(1)
    tab.expect_draft("34--")


def test_a_check_while_the_last_row_saves_is_played_after_it(tab):
    tab.page.context.set_offline(True)
    tab.press(*"1122", "Enter", "Enter", *"3344", "Enter", "Enter", "5")
    tab.page.context.set_offline(False)
    expect(tab.rows).to_have_count(2)
    tab.expect_draft("5---")
    assert [guess.code for guess in Guess.objects.all()] == ["1122", "3344"]


def test_a_setting_that_was_not_saved_is_shown_and_sent_by_later_pages(new_tab, owner):
    tab = new_tab().be(owner).visit("/settings/")
    tab.route("**/api/settings", lambda route: route.abort())
    tab.page.get_by_label("Dark").click()
    tab.page.get_by_label("Show the timer").click()
    tab.page.reload()
    expect(tab.page.get_by_label("Dark")).to_be_checked()
    expect(tab.status).to_contain_text("Not saved")
    expect(tab.visit("/").page.get_by_role("timer")).to_be_visible()
    tab.page.unroute("**/api/settings")
    tab.visit("/help/")
    wait_for(lambda: tab.page.evaluate("!localStorage['codebreaker:settings']"))
    saved = Player.objects.get().preferences
    assert (saved["theme"], saved["timer"]) == ("dark", True)


def choose_with_no_connection(tab, choice, answer):
    tab.route("**/api/boards/**", lambda route: route.abort())
    if choice == "Give up":
        tab.button("Tools and clues").click()
    tab.button(choice).click()
    tab.button(answer).click()
    expect(tab.status).to_contain_text("Not saved")
    tab.visit("/help/").page.unroute("**/api/boards/**")


def test_the_coach_and_a_give_up_outlive_the_page_unless_the_round_moves_on(new_tab, owner):
    tab = new_tab().be(owner).visit("/").fix_secret("1234")
    tab.guess("1122")
    choose_with_no_connection(tab, "Coach", "Turn it on")
    tab.visit("/play/").expect_text("codes left")
    choose_with_no_connection(tab, "Give up", "Give up")
    at_once(lambda: owner.play(owner.open(), "3344"))
    expect(tab.visit("/play/").notice).to_contain_text("moved on")
    choose_with_no_connection(tab, "Give up", "Give up")
    expect(tab.visit("/play/").result).to_contain_text("Not this time")


def test_with_cookies_blocked_nothing_is_called_saved(new_tab):
    tab = new_tab()
    tab.page.add_init_script("Object.defineProperty(document, 'cookie', {get: () => '', set() {}})")
    expect(tab.visit("/").status).to_contain_text("Not saved: cookies are off")
