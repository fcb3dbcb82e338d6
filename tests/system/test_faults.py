"""Faults strike two web processes while a crowd plays solo and two browsers share a board."""

import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.tab import CONTEXT, Tab
from tests.helpers import HttpClient, wait_for
from tests.system.crowd import Crowd
from tests.system.site import Site, Visitor

RECOVERY_MS = 45_000
numbers = count()


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("faults")).prepared()
    try:
        with chromium.launched() as browser:
            yield site.start(web=2), browser
    finally:
        site.close()


@pytest.fixture
def site(running):
    return running[0]


@pytest.fixture
def crowd(site):
    site.query("DELETE FROM games_guess RETURNING 1")
    with Crowd(site) as crowd:
        crowd.carries_on()
        yield crowd
        crowd.carries_on()
    crowd.check_against_the_database()
    assert "Traceback" not in site.log.read_text()


class SharedBoard:
    def __init__(self, site, browser):
        names = [f"{role}{chr(ord('a') + next(numbers))}" for role in ("hosting", "visiting")]
        members = [Visitor(site.url).sign_up(name) for name in names]
        for member, other in zip(members, reversed(names), strict=True):
            member.call("/friends", username=other)
        room = members[0].call("/rooms", kind="coop")
        members[1].call(f"/rooms/{room['id']}/join")
        site.query("UPDATE games_board SET secret = '6666' WHERE mode = 'coop' RETURNING 1")
        self.name, self.tabs = names[0], []
        for member in members:
            context = browser.new_context(base_url=site.url, **CONTEXT)
            session = {"name": "sessionid", "value": member.cookies["sessionid"], "url": site.url}
            context.add_cookies([session])
            self.tabs.append(Tab(context.new_page()).visit(f"/rooms/{room['id']}/"))
        self.host, self.visitor = self.tabs
        self.host.expect_text("2 here")

    def both_show(self, rows):
        for tab in self.tabs:
            expect(tab.rows).to_have_count(rows, timeout=RECOVERY_MS)
            # The status is idle on a page that has made no move of its own.
            expect(tab.status).to_have_attribute("data-state", re.compile("^(saved|idle)$"))

    def is_live_again(self):
        def draft_gets_through():  # Drafts travel through sockets and Redis alone.
            self.visitor.press("Backspace", "5")
            self.host.page.wait_for_timeout(500)
            return self.host.page.get_by_role("img", name="Their row so far: purple").is_visible()

        wait_for(draft_gets_through, 60)


@pytest.fixture
def shared(running):
    board = SharedBoard(*running)
    yield board
    for tab in board.tabs:
        tab.page.context.close()


def health(site):
    return HttpClient(site.url).get("/healthz").json()


def test_every_web_process_is_killed(site, shared, crowd):
    with site.without("web", signal.SIGKILL), site.without("web 2", signal.SIGKILL):
        shared.host.press(*"1122", "Enter")
        expect(shared.host.status).to_contain_text("Not saved yet")
    shared.both_show(1)
    shared.is_live_again()
    assert crowd.statuses["no answer"]


def test_one_web_process_is_killed_during_a_game_night_and_a_quick_race(site):
    host, pupils = Visitor(site.url), [Visitor(site.url) for _ in range(6)]
    night = host.call("/rooms", kind="party", rounds=1, host_plays=False)
    racers = [Visitor(site.url).sign_up(name) for name in ("hare", "tortoise")]
    for pupil in pupils:
        pupil.call(f"/rooms/{night['id']}/join")
    host.call(f"/rooms/{night['id']}/start")
    race = [racer.call("/pairing") for racer in racers][-1]["room"]
    site.query("UPDATE games_board SET secret = '6666' WHERE mode IN ('party', 'race') RETURNING 1")

    def board_of(player, room):
        return player.get(f"/api/rooms/{room['id']}").json()["board"]["id"]

    def play(player, board, codes, first_turn):
        for turn, code in enumerate(codes, first_turn):
            player.persist(f"/boards/{board}/guesses", turn=turn, code=code)

    seats = [(pupil, board_of(pupil, night)) for pupil in pupils]
    seats += [(racer, board_of(racer, race)) for racer in racers]
    for player, board in seats:  # Waits for the countdowns to end.
        wait_for(lambda: player.ask(f"/boards/{board}/guesses", turn=1, code="1111").is_success)  # noqa: B023
    first = site.pid("web")
    with ThreadPoolExecutor(len(seats)) as threads:
        games = [threads.submit(play, *seat, ["2222", "3333", "4444"], 2) for seat in seats]
        with site.without("web", signal.SIGKILL):
            for game in games:
                game.result()
            for seat in seats[:-1]:
                play(*seat, ["6666"], 5)
            play(*seats[-1], ["5555"], 5)

    rows = "SELECT count(*) FROM games_guess WHERE board_id = %s"
    assert [site.query(rows, board) for _, board in seats] == [[(5,)]] * len(seats)
    assert len(host.persist(f"/rooms/{night['id']}/join")["standings"]) == len(pupils)
    assert site.query("SELECT score FROM leaderboards_ratedrace ORDER BY score") == [(0,), (1,)]
    wait_for(lambda: site.pid("web") != first)


@pytest.mark.parametrize(
    "how", [signal.SIGINT, signal.SIGQUIT, signal.SIGSTOP], ids=lambda s: s.name
)
def test_postgres_is_stopped_crashed_or_frozen(site, shared, crowd, how):
    visitor = Visitor(site.url)
    board = visitor.call("/boards", mode="daily")
    with site.without("Postgres", how):
        for path in ["/", f"/api/boards/{board['id']}", "/healthz"] * 3:
            assert visitor.get(path).status_code == 503
        assert health(site)["database"] == "down"
        shared.host.press(*"1122", "Enter")
        expect(shared.host.status).to_contain_text("Not saved yet")
    shared.both_show(1)
    shared.is_live_again()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGSTOP], ids=lambda s: s.name)
def test_redis_is_stopped_or_frozen(site, shared, crowd, how):
    with site.without("Redis", how):
        assert (health(site)["database"], health(site)["redis"]) == ("ok", "down")
        crowd.carries_on()
        shared.host.press(*"1122", "Enter")
        shared.both_show(1)

        player = Visitor(site.url)
        assert player.sign_in(shared.name).status_code == 302
        board = player.call("/boards", mode="unlimited", difficulty="medium")
        player.call(f"/boards/{board['id']}/guesses", turn=1, code="11223")
        player.ask(f"/boards/{board['id']}/give-up")
        assert player.get(f"/api/boards/{board['id']}/review").json()["status"] == "delayed"

        guesser = Visitor(site.url)
        for _ in range(5):
            guesser.sign_in(shared.name, "a wrong password")
        assert "Too many wrong tries" in guesser.sign_in(shared.name).text
    shared.is_live_again()
    wait_for(lambda: player.get(f"/api/boards/{board['id']}/review").status_code == 200, 90)
    assert not {"no answer", 503} & crowd.statuses.keys()


def test_a_race_against_a_bot_finishes_without_the_worker_or_redis(site):
    player = Visitor(site.url)
    with site.without("worker", signal.SIGSTOP), site.without("Redis", signal.SIGSTOP):
        room = player.call("/rooms", kind="race", bot=5)
        path = f"/api/rooms/{room['id']}"
        wait_for(lambda: player.get(path).json()["players"][1]["clues"], 60)
        player.call(f"/boards/{room['board']['id']}/give-up")
        assert player.get(path).json()["outcome"] == "lost"


def test_the_worker_is_killed(site, shared, crowd):
    player = Visitor(site.url)
    board = player.call("/boards", mode="unlimited", difficulty="medium")
    player.call(f"/boards/{board['id']}/guesses", turn=1, code="11223")
    player.ask(f"/boards/{board['id']}/give-up")
    os.killpg(site.pid("worker"), signal.SIGKILL)
    crowd.carries_on()
    shared.host.guess("1122")
    shared.both_show(1)
    wait_for(lambda: player.get(f"/api/boards/{board['id']}/review").status_code == 200, 90)
    assert not {"no answer", 503} & crowd.statuses.keys()
