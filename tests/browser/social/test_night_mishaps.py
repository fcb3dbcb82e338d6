"""What phones and the big screen show when a game night does not run straight."""

from playwright.sync_api import expect

from tests.browser.tab import ANIMATED, PROJECTOR, look
from tests.helpers import PASSWORD, Person, member
from tests.social.game_nights.night import Night


def open_room(new_tab, person, night, **options):
    return new_tab(**options).be(person).visit(f"/rooms/{night.room['id']}/")


def test_a_pupil_who_is_let_back_in_finds_their_board_without_a_tap(new_tab, owner, set_clock):
    night = Night(owner, set_clock)
    pupil, _ = night.guests(2)
    night.begin()
    phone, seat = open_room(new_tab, pupil, night), night.own(pupil)["seat"]
    phone.guess("1122")
    night.set(locked=True)
    night.remove(seat)
    phone.expect_text("Keep this page open")
    look(phone, "removed")
    night.order(f"seats/{seat}/readmit")
    expect(phone.rows).to_have_count(1)
    phone.guess("1234")
    expect(phone.result).to_be_visible()


def test_a_new_round_closes_whatever_covers_the_board(new_tab, owner, set_clock):
    night = Night(owner, set_clock)
    reader, looker = night.guests(2)
    night.begin()
    night.solve(reader)
    night.give_up(looker)
    phones = [open_room(new_tab, each, night) for each in (reader, looker)]
    phones[0].page.get_by_role("button", name="See the review").click()
    phones[1].button("Players").click()
    expect(phones[1].page.locator("[data-people]")).to_contain_text("done")
    assert "gave up" not in phones[1].page.locator("[data-people]").inner_text()
    for phone in phones:
        expect(phone.page.locator("dialog[open]")).to_have_count(1)
    night.begin("next")
    for phone in phones:
        expect(phone.page.locator("dialog[open]")).to_have_count(0)


def test_with_no_solver_nobody_wins_and_the_podium_is_empty(new_tab, owner, set_clock):
    night = Night(owner, set_clock, rounds=1)
    pupil, *_ = night.guests(5)
    night.begin()
    phone = open_room(new_tab, pupil, night)
    screen = open_room(new_tab, owner, night, viewport=PROJECTOR)
    night.order("end-round")
    phone.expect_text("That was the last round.")
    assert "win" not in phone.result.locator("h2").inner_text()
    screen.button("Podium").click()
    screen.expect_text("Nobody cracked a code this time.")
    expect(screen.page.locator("[data-podium] li")).to_have_count(0)
    look(screen, "empty-podium")


def test_the_podium_has_all_who_tie_with_their_times_and_the_night_is_kept(
    new_tab, owner, set_clock
):
    night = Night(owner, set_clock, rounds=1)
    winner, *tied = night.join(member("winner"), *(Person() for _ in range(4)))
    night.begin()
    night.wait(20)
    night.solve(winner, 3)
    night.wait(15)
    for each in tied:
        night.solve(each, 3)
    winner.post("/accounts/delete/", {"password": PASSWORD})
    screen = open_room(new_tab, owner, night, viewport=PROJECTOR, **ANIMATED)
    screen.button("Podium").click()
    steps = screen.page.locator("[data-podium] li")
    expect(steps).to_contain_text(["a former player", *["3 guesses · 0:35"] * 4])
    look(screen, "tied-podium")
    phone = open_room(new_tab, tied[0], night)
    phone.expect_text("Place 2 of 5")
    assert "win" not in phone.result.locator("h2").inner_text()

    night.order("close")
    phone.expect_text("This game night has closed.")
    phone.visit("/together/").expect_text("Past game nights")
    phone.page.get_by_role("link", name="See the results").scroll_into_view_if_needed()
    look(phone, "past-nights")
    phone.page.get_by_role("link", name="See the results").click()
    phone.expect_text("Your rows in round 1")
    look(phone, "own-results")
    teacher = new_tab().be(owner).visit(f"{night.pages}/rounds/1/")
    look(teacher, "everybodys-rows")
    teacher.page.get_by_role("link", name="See the review").first.click()
    teacher.expect_text("Row by row")
    assert "You" not in teacher.page.locator("main").inner_text()
    look(teacher, "onlookers-review")
