from playwright.sync_api import expect

from games.models import Guess
from tests.helpers import wait_for


def test_a_guess_with_no_connection_shows_as_not_saved_and_is_stored_once(tab):
    tab.page.context.set_offline(True)
    tab.press(*"1122", "Enter")
    expect(tab.status).to_contain_text("Not saved, retrying")
    expect(tab.button("Retry")).to_be_visible()
    expect(tab.rows).to_have_count(0)
    tab.press("Backspace", "Enter")
    tab.expect_draft("1122")
    tab.page.context.set_offline(False)
    expect(tab.rows).to_have_count(1)
    expect(tab.status).to_contain_text("Saved for this device")
    assert Guess.objects.count() == 1


def test_a_slow_guess_shows_as_saving_and_not_yet_as_played(tab):
    held = []
    tab.page.route("**/guesses", lambda route: held.append(route))
    tab.press(*"1122", "Enter")
    wait_for(lambda: tab.page.wait_for_timeout(10) or held)
    expect(tab.status).to_contain_text("Saving")
    expect(tab.rows).to_have_count(0)
    held[0].continue_()
    expect(tab.rows).to_have_count(1)


def test_a_lost_answer_does_not_play_the_guess_twice(tab):
    tab.page.route("**/guesses", lambda route: (route.fetch(), route.abort()), times=1)
    tab.guess("1122")
    tab.expect_draft("----")
    assert Guess.objects.count() == 1


def test_a_captive_portal_does_not_pass_for_a_save(tab):
    tab.page.route("**/api/**", lambda route: route.fulfill(body="<h1>Free Wi-Fi</h1>"))
    tab.press(*"1122", "Enter")
    expect(tab.status).to_contain_text("Not saved")


def test_an_unconfirmed_guess_survives_a_reload(tab):
    tab.page.route("**/guesses", lambda route: route.abort())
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
    tab.page.route("**/api/stats", lambda route: route.abort())
    tab.guess("3632")
    expect(tab.status).to_contain_text("Could not load")
    expect(tab.result.locator("dd").last).to_have_text("…")
    tab.page.unroute("**/api/stats")
    expect(tab.result.locator("dd").last).to_have_text("1")


def test_a_board_whose_script_never_comes_does_not_look_empty(new_tab):
    tab = new_tab()
    tab.page.route("**/daily.*.js", lambda route: route.abort())
    tab.visit("/").expect_text("Loading the board")
    expect(tab.check).to_be_hidden()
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
    tab.page.route("**/guesses", lambda route: route.abort())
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
