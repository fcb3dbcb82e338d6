"""A class: a big screen and three phones, beside pupils who use the API.

Set PUPILS=36 for a full class.
"""

import csv
import os
from contextlib import closing

from playwright.sync_api import expect

from benchmarks.players import Player
from games.boards.models import Guess
from social.game_nights.models import PartyRound
from tests.browser.tab import PROJECTOR, look

LOSS, LIMIT = 11, 300
PUPILS = int(os.environ.get("PUPILS", 10))
# Two phones join them. Later a third arrives, and a pupil is removed.
PLAYERS = PUPILS + 2


def wrong_codes(secret, count):
    return [code for code in ["1122", "3345", "6251", "4613", "2564"] if code != secret][:count]


class Pupil(Player):
    def request(self, *arguments):
        with closing(self.connection):  # The server would drop it for being idle.
            return super().request(*arguments)

    def enter(self, path):
        self.path = path
        self.name = next(p["name"] for p in self.post(f"{path}/join").json["players"] if p["you"])
        return self

    def play(self, *codes):
        board = self.request("GET", f"/api{self.path}").json["board"]
        for turn, code in enumerate(codes, start=len(board["rows"]) + 1):
            assert self.post(f"/boards/{board['id']}/guesses", turn=turn, code=code).status == 200


class Phone:
    def __init__(self, tab, code):
        self.tab = tab.visit("/join/")
        tab.page.get_by_label("Got a code or a link?").fill(code.lower())
        tab.button("Join").click()
        heading = tab.page.locator("h1:has(.animal)")
        self.name = heading.inner_text().partition(" ")[2]

    def play(self, *codes):
        expect(self.tab.check).to_be_visible()
        expect(self.tab.page.locator("[data-countdown]")).to_be_hidden()
        self.tab.guess(*codes)


class Scorebook:
    """Works out the expected standings from what the test played, without the site's code."""

    def __init__(self):
        self.wins = {}

    def solve(self, player, number, guesses, played=0):
        current = PartyRound.objects.get(number=number)
        player.play(*wrong_codes(current.secret, guesses - 1)[played:], current.secret)
        won_at = Guess.objects.values_list("created_at", flat=True).latest("pk")
        self.wins[player.name, number] = guesses, (won_at - current.starts_at).total_seconds()

    def table(self, names):
        totals = {}
        for name in names:
            runs = [self.wins.get((name, number), (LOSS, LIMIT)) for number in (1, 2, 3)]
            totals[name] = sum(run[0] for run in runs), round(sum(run[1] for run in runs), 3)
        return {
            name: (1 + sum(other < total for other in totals.values()), *total)
            for name, total in totals.items()
        }


def test_a_class_plays_three_rounds_through_every_mishap(new_tab, server):
    screen, book = new_tab(viewport=PROJECTOR).visit("/together/"), Scorebook()
    screen.page.get_by_role("link", name="Game night").click()
    screen.button("Open a game night").click()
    code = screen.page.locator(".big-code").inner_text()
    path = screen.page.url.removeprefix(server.url).rstrip("/")
    pupils = [Pupil(server.port).enter(path) for _ in range(PUPILS)]
    reloader, dropper = Phone(new_tab(), code), Phone(new_tab(color_scheme="dark"), code)
    screen.expect_text(f"{PLAYERS} players")
    look(screen, "lobby")
    look(reloader.tab, "phone-lobby")

    def begin(button, number):
        screen.button(button).click()
        expect(screen.page.locator("[data-countdown]")).to_be_visible()
        expect(screen.page.locator("[data-countdown]")).to_be_hidden()
        reloader.tab.expect_text(f"Round {number} of 3")
        return PartyRound.objects.get(number=number).secret

    def end_the_round():
        screen.button("End the round").click()
        screen.page.get_by_role("dialog").get_by_role("button", name="End the round").click()

    secret = begin("Start", 1)
    reloader.play(*wrong_codes(secret, 1))
    reloader.tab.page.reload()
    expect(reloader.tab.rows).to_have_count(1)
    book.solve(reloader, 1, 3, played=1)
    dropper.tab.button("Tools and clues").click()
    dropper.tab.button("Give up").click()
    dropper.tab.page.get_by_role("dialog", name="Give up").get_by_role("button").last.click()
    dropper.tab.expect_text("You will see the code when the round ends")
    for number, pupil in enumerate(pupils):
        if number % 2:
            book.solve(pupil, 1, 2 + number % 3)
        else:
            pupil.play(*wrong_codes(secret, 1 + number % 3))
    for tab in screen, reloader.tab:
        tab.expect_text(f"{PUPILS // 2 + 2} of {PLAYERS} done")
    expect(screen.page.locator("main .peg")).to_have_count(0)
    expect(dropper.tab.result).to_be_hidden()
    look(screen, "round")
    look(dropper.tab, "phone-sealed")
    end_the_round()
    for tab in screen, dropper.tab:
        expect(tab.page.locator("[data-secret] .peg")).to_have_count(4)
    screen.expect_text(f"{PUPILS // 2 + 1} of {PLAYERS} cracked it. The best took 2 guesses.")
    look(screen, "code")
    screen.press("ArrowRight")
    screen.expect_text("Step 1 of")
    look(screen, "working")

    secret = begin("Next round", 2)
    latecomer = Phone(new_tab(), code)
    book.solve(latecomer, 2, 2)
    dropper.tab.page.context.set_offline(True)
    dropper.tab.press(*wrong_codes(secret, 1)[0], "Enter")
    expect(dropper.tab.status).to_contain_text("Not saved")
    screen.button("Host’s controls").click()
    screen.button(f"Remove {pupils.pop().name}").click()
    screen.button("Remove").click()
    screen.expect_text("Let back in")
    screen.press("Escape")
    for pupil in pupils[::3]:
        book.solve(pupil, 2, 1)
    dropper.tab.page.context.set_offline(False)
    expect(dropper.tab.rows).to_have_count(1)
    look(dropper.tab, "phone-round")
    book.solve(dropper, 2, 2, played=1)
    end_the_round()

    begin("Next round", 3)
    everybody = [reloader, dropper, latecomer, *pupils]
    for player in everybody:
        book.solve(player, 3, 1)
    expected = book.table([player.name for player in everybody])
    screen.button("Standings").click()
    names = screen.page.locator("[data-standings] .name").all_inner_texts()
    assert [expected[name] for name in names] == sorted(expected.values())
    look(screen, "standings")
    screen.button("Podium").click()
    expect(screen.page.locator("[data-podium] .name")).to_have_text(names[:3])
    look(screen, "podium")
    latecomer.tab.expect_text(f"Place {expected[latecomer.name][0]} of {PLAYERS}")
    look(latecomer.tab, "phone-over")
    with screen.page.expect_download() as download:
        screen.link("Download the results").click()
    lines = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert expected == {
        line["Name"]: (int(line["Place"]), int(line["Score"]), float(line["Seconds"]))
        for line in lines
    }
