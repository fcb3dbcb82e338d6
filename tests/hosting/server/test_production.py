import logging

import httpx
import pytest
from django.db import OperationalError
from django.utils import timezone

from accounts import players
from common.jobs import SCHEDULE
from common.models import JobRun
from common.rate_limits import client_address
from games.boards import play
from hosting.server import health
from hosting.server.logs import SecretHidingFormatter
from social.join_box import CODE_TRIES
from social.rooms import rooms
from tests.helpers import Person, Server, ist
from tests.hosting.settings.test_settings import PUBLIC


def test_behind_a_proxy_it_insists_on_tls_and_trusts_only_that_origin(server, clock_file):
    with Server(clock_file, **PUBLIC) as public, httpx.Client(base_url=public.url) as proxy:
        assert proxy.get("/healthz?only=database").status_code == 200
        proxy.headers["Host"] = "play.example.com"
        assert proxy.get("/help/").headers["Location"] == "https://play.example.com/help/"

        proxy.headers["X-Forwarded-Proto"] = "https"
        home = proxy.get("/")
        assert "max-age=31536000" in home.headers["Strict-Transport-Security"]
        assert "Secure" in home.headers["Set-Cookie"]
        assert home.headers["Content-Security-Policy"].count("'self'") == 2
        assert "unsafe" not in home.headers["Content-Security-Policy"]

        token = home.cookies["csrftoken"]
        proxy.headers.update({"Cookie": f"csrftoken={token}", "X-CSRFToken": token})
        for origin, status in ("https://play.example.com", 200), ("http://play.example.com", 403):
            opened = proxy.post("/api/boards", json={"mode": "daily"}, headers={"Origin": origin})
            assert opened.status_code == status


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "203.0.113.9", "10.0.0.1"),
        (1, "203.0.113.9", "203.0.113.9"),
        (1, "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (2, "198.51.100.1,203.0.113.9, 10.0.0.2", "203.0.113.9"),
        (1, "203.0.113.9:4711", "203.0.113.9"),
        (1, "[2001:db8::1]:4711", "2001:db8::"),
        (1, "", "10.0.0.1"),
        (1, "unknown", "10.0.0.1"),
        (1, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        (1, "::ffff:203.0.113.9", "203.0.113.9"),
    ],
)
def test_only_what_trusted_proxies_wrote_is_believed(settings, proxies, forwarded, address):
    settings.PROXY_COUNT = proxies
    assert client_address("10.0.0.1", forwarded) == address


def test_a_classroom_behind_one_address_meets_no_limit(db):
    for _ in range(30):
        host, rival = Person(), Person()
        assert host.win(guesses=4)["status"] == "won"
        room = host.host()
        assert rival.post("/join/", {"code": "WRONG"}).status_code == 404
        assert rival.post("/join/", {"code": room["code"]}).status_code == 302


@pytest.mark.parametrize(
    ("throttle", "act"),
    [
        (players.NEW_GUESTS, lambda person: person.send("/boards", {"mode": "daily"})),
        (rooms.FROM_ONE_ADDRESS, lambda person: person.send("/rooms", {"kind": "race"})),
        (rooms.FROM_ONE_ADDRESS, lambda person: person.post("/rooms/", {"kind": "race"})),
        (CODE_TRIES, lambda person: person.post("/join/", {"code": "BCDFGH"})),
    ],
)
def test_a_flood_from_one_address_is_refused_alone(db, settings, monkeypatch, throttle, act):
    settings.PROXY_COUNT = 1
    monkeypatch.setattr(throttle, "burst", 3)
    monkeypatch.setattr(throttle, "per_second", 0)

    def is_refused(forwarded):
        return act(Person(headers={"X-Forwarded-For": forwarded})).status_code == 429

    assert [is_refused(f"192.0.2.{n}, 203.0.113.9") for n in range(4)] == [False] * 3 + [True]
    assert not is_refused("203.0.113.10")
    settings.RATE_LIMITS = False
    assert not is_refused("203.0.113.9")


def test_a_flood_of_guesses_is_refused_and_loses_nothing(guest, owner, monkeypatch):
    monkeypatch.setattr(play.MOVES, "burst", 2)
    monkeypatch.setattr(play.MOVES, "per_second", 0)
    board = guest.play(guest.open(secret="1234"), "5555", "6666")
    assert guest.guess(board, 3, "1234").json()["error"] == "too_fast"
    assert guest.read(f"/boards/{board['id']}") == board
    assert owner.win()["status"] == "won"


def test_healthz_notices_late_jobs_once_the_site_has_had_time_to_run_them(
    guest, monkeypatch, set_clock
):
    def state():
        answer = guest.get("/healthz")
        return answer.status_code, answer.json()["jobs"]

    monkeypatch.setattr(health, "STARTED", float("inf"))
    assert state() == (200, "starting")
    monkeypatch.setattr(health, "STARTED", float("-inf"))
    assert state() == (503, "late")
    JobRun.objects.bulk_create(JobRun(task, timezone.now()) for task in SCHEDULE)
    assert guest.get("/healthz").json() == dict.fromkeys(
        ["status", "database", "jobs", "redis", "web", "disk"], "ok"
    )
    set_clock(ist(12, 12, 2))
    assert state() == (503, "late")
    assert guest.get("/healthz?only=database").status_code == 200


def test_the_request_log_names_routes_and_not_links(guest, caplog):
    challenge = guest.challenge()
    with caplog.at_level(logging.INFO, "codebreaker.requests"):
        guest.get(f"/api/challenges/{challenge['id']}?x=hunter2")
    assert caplog.messages[-1].startswith("GET /api/challenges/<challenge_id> 200 ")


@pytest.mark.parametrize(
    "line",
    [
        "Cannot connect to redis://:hunter2@127.0.0.1:6379/0",
        "postgres://site:hunter2@127.0.0.1/site",
        "Internal Server Error: /accounts/password/reset/key/1-abcdef-hunter2/",
        "Internal Server Error: /challenges/hunter2-0000-0000/",
    ],
)
def test_passwords_keys_and_links_are_hidden_in_the_log(line):
    logged = SecretHidingFormatter().format(logging.makeLogRecord({"msg": line}))
    assert ("hunter2" in logged, "***" in logged) == (False, True)


def test_an_outage_takes_one_line_of_the_log_for_each_request():
    error = OperationalError("connection refused\nIs the server running?")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (type(error), error, None)})
    assert SecretHidingFormatter().format(record) == "Failed: connection refused"
