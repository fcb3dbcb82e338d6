"""The main journeys, in Firefox and WebKit. `scripts/other-browsers` runs them."""

import json

from selenium.webdriver import Keys
from websockets.sync.client import connect

from games.boards.models import Board
from games.lessons.models import FinishedLesson
from games.puzzles.models import Puzzle
from social.classes.models import PICTURES, Assignment, DeviceCode
from tests.helpers import PASSWORD, ist, share_board, wait_for
from tests.social.clubs.helpers import new_class, new_club, set_work


def test_the_daily_survives_a_reload_and_is_reviewed(window):
    window.visit("/").look("daily-empty")
    window.tap_colours("1122")
    window.tap("Check", "button")
    window.expect_rows(1)
    window.tap_colours("13")
    window.reload()
    window.expect_rows(1)
    window.expect_draft("13--")
    window.tap(selector="[data-open-notepad]")
    window.tap("Place 1, red")
    window.expect("button", "Place 1, red, crossed out")
    window.look("daily-notepad")
    window.tap(selector="[data-open-notepad]")
    window.reload()
    window.guess("44", "3526", "1462", "3632")
    window.expect_text("Well played!")
    window.look("daily-won")

    window.tap("See the review")
    window.expect(".grade", "Perfect")
    window.look("review")
    window.tap(selector="dialog details:nth-of-type(1) summary")
    window.expect_text("What you could know after this row")
    window.look("review-row")
    window.press(Keys.ESCAPE)
    window.expect("button", "Share")


def test_a_bot_is_raced(window, owner, set_clock):
    window.be(owner).visit("/race/").look("bots")
    window.tap("Rabbit")
    window.expect("[data-countdown]")
    with window.hearing("room"):
        set_clock(ist(12, 12, 0, 45))
        window.expect("[data-rival] li")
    window.until(lambda: not window.shown("[data-countdown]"), "the race to begin")
    window.look("race")
    window.guess(Board.objects.first().secret)
    window.expect_text("You win!")
    set_clock(ist(12, 12, 5))
    window.expect(".sides", "extra guesses")
    window.look("race-won")


def test_a_friend_shares_a_board(window, owner, friend):
    room = share_board(owner, friend)
    window.be(owner).visit(f"/rooms/{room['id']}/")
    cookie = {"Cookie": f"sessionid={friend.cookies['sessionid'].value}"}
    address = f"{window.url.replace('http', 'ws')}/ws/rooms/{room['id']}"
    with connect(address, origin=window.url, additional_headers=cookie) as socket:
        window.expect_text("2 here")
        window.tap_colours("34")
        while json.loads(socket.recv(20)).get("pegs") != "34--":
            pass
        socket.send(json.dumps({"type": "draft", "pegs": "556-"}))
        window.tap("Copy the row of friend")
        window.expect_draft("556-")
        window.look("shared-board")
        window.guess("6")
        if window.shown("[data-open-room]"):  # A wide screen has them beside the board.
            window.tap("Players and invitations")
            window.look("shared-board-players")
            window.press(Keys.ESCAPE)
        with window.hearing("room"):
            friend.play_in(room, "1234")
        window.expect_text("your first round together")
        window.look("shared-board-won")


def test_a_puzzle_is_hinted_and_solved(window):
    window.visit("/puzzles/?grade=3").expect(".played")
    window.tap("Hint")
    window.expect('[data-marked="lit"]')
    window.look("puzzle")
    window.tap_colours(Puzzle.objects.get().secret)
    window.tap("Check", "button")
    window.expect_text("1 try and 1 hint")
    window.tap("Show why")
    window.expect("button", "Next step")
    window.look("puzzle-why")


def test_the_first_lesson_is_finished(window):
    window.visit("/lessons/").look("lessons")
    window.tap("A dot")
    window.expect(".hand")
    window.look("lesson")
    for answer in "", "313", "", "113":
        if answer:
            window.press(answer, Keys.ENTER)
        while not answer and not window.shown("[data-onward]"):
            window.tap(selector="button:has(.hand)")
        window.expect("[role=img]", "Right!")
        window.look("lesson-right")
        window.tap("Next", "button")
    wait_for(FinishedLesson.objects.exists)


def test_a_guest_signs_up_and_keeps_their_round(window):
    window.visit("/").guess("1122", "3632")
    window.visit("/accounts/signup/").look("sign-up")
    window.fill(username="willow", password1=PASSWORD, password2=PASSWORD)
    window.tap("Create my account")
    window.expect_text("Signed in as willow")
    window.expect_rows(2)
    for page in "you", "stats", "settings", "leaderboards", "together", "accounts/security":
        window.visit(f"/{page}/").look(page.replace("/", "-"))


def test_hindi_is_chosen_and_played(window):
    window.visit("/you/").tap("हिन्दी")
    window.expect_text("प्रगति")
    window.visit("/games/").look("hindi-games")
    window.visit("/").tap_colours("1122")
    window.tap("जाँचें", "button")
    window.expect_rows(1)
    window.guess("3632")
    window.look("hindi-won")
    window.tap("समीक्षा", "button")
    window.expect(".grade")
    window.look("hindi-review")


def test_the_first_game_is_offered_and_a_record_is_beaten(window):
    window.visit("/").tap("New here?")
    window.expect("[data-palette]")
    window.look("first-game")
    for guesses in ["6666", "5555"], ["5555"]:
        window.visit("/play/").guess(*guesses)
        window.guess(Board.objects.playing().get().secret)
        window.expect("[data-record-news-holder]", "ecord")
    window.look("record")
    window.visit("/you/").look("records")


def test_a_turn_is_taken_on_a_board_over_days(window, owner, friend):
    room = friend.send("/rooms", {"kind": "coop", "pace": "days", "style": "turns"}).json()
    owner.act(room, "join")
    friend.play_in(room, "5555")
    window.be(owner).visit("/inbox/").look("inbox")
    window.visit("/games/").look("waiting")
    window.tap(selector="[data-waiting-list] a")
    window.expect_rows(1)
    window.look("over-days")
    window.guess("6666")
    wait_for(lambda: friend.read("/waiting")["items"][0]["your_turn"])
    window.visit("/settings/notifications/").look("notifications")


def test_a_link_leads_through_sign_up_into_a_club(window, owner):
    owner.win("daily")
    window.visit(f"/clubs/join/{new_club(owner)['join_code']}/").look("club-link")
    window.tap("Sign up and join")
    window.fill(username="willow", password1=PASSWORD, password2=PASSWORD)
    window.tap("Create my account")
    window.expect_text("This week")
    window.look("club")


def test_a_pupil_does_set_work_on_a_class_tablet(window, owner):
    club, (asha,) = new_class(owner, "Asha")
    set_work(owner, club, "code", difficulty="easy")
    owner.post(f"{club['url']}devices/", {"action": "code"})
    window.visit(f"/class/#{DeviceCode.objects.get().code}").expect_text("Who are you?")
    window.tap("Asha")
    window.expect_text("Tap your three pictures")
    window.look("class-pictures")
    for key in asha.user.card.pictures:
        window.tap(str(PICTURES[key][1]), "button")
    window.tap("The class’s code")
    window.guess(Assignment.objects.get().secret)
    window.visit("/you/").tap("Next pupil")
    window.expect_text("Who are you?")
    window.be(owner).visit(club["url"]).expect("td", "1 guess")
    window.look("class-grid")
