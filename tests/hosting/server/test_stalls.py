"""Slow statements, clients that leave and clients that never read, against a real daphne."""

import socket
from contextlib import ExitStack, closing, contextmanager, suppress

import httpx
import psycopg
import pytest
from django.conf import settings
from django.db import connection
from django.templatetags.static import static

from hosting.local.watchdog import Watchdog
from tests.helpers import Server, wait_for
from tests.system.site import Visitor

LARGE_FILE = static("admin/js/vendor/xregexp/xregexp.js")
WAITING = "wait_event_type = 'Lock'"
SLEEPING = "query LIKE 'SELECT pg_sleep%' AND query_start > now() - interval '1 s'"


@pytest.fixture(scope="module")
def impatient_server(django_db_setup, clock_file):
    with Server(clock_file, DJANGO_SETTINGS_MODULE="tests.hosting.impatient.settings") as server:
        yield server


@pytest.fixture
def site(impatient_server, transactional_db):
    with closing(Visitor(impatient_server.url)) as visitor:
        yield visitor
        wait_for(lambda: visitor.get("/figures").json()["lent"] == 0)


@contextmanager
def holding(lock):
    with psycopg.connect(**connection.get_connection_params()) as other:
        other.execute(lock)
        yield


def backends(condition):
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT FROM pg_stat_activity WHERE datname = current_database() AND {condition}"
        )
        return cursor.rowcount


def ask_without_reading(site, path, times=1, headers=""):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(15)
    client.connect((site.base_url.host, site.base_url.port))
    with suppress(ConnectionError):
        client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode() * times)
    return client


def is_dropped(client):
    return client.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) != 0


def health(site):
    found = site.get("/healthz?only=database").json()
    return found["web"], found["database"]


def test_a_guess_stuck_behind_a_lock_is_cancelled_and_can_be_sent_again(site):
    board = site.call("/boards", mode="unlimited")
    guesses = f"/boards/{board['id']}/guesses"
    with holding("LOCK TABLE games_guess IN SHARE MODE"):
        refused = site.ask(guesses, turn=1, code="1122")
        assert (refused.status_code, refused.json()["error"]) == (503, "unavailable")
        wait_for(lambda: backends(WAITING) == 0)
    assert len(site.call(guesses, turn=1, code="1122")["rows"]) == 1


def test_abandoned_requests_keep_their_turns_until_they_end_then_give_all_back(site):
    with holding("SELECT pg_advisory_lock(1)"):
        with ExitStack() as clients:
            for _ in range(3):
                clients.enter_context(ask_without_reading(site, "/slow"))
            wait_for(lambda: backends(SLEEPING) == 3)
        wait_for(lambda: health(site) == ("exhausted", "ok"))
        page, answer = site.get("/help/"), site.get("/api/stats")
        assert (page.status_code, answer.status_code) == (503, 503)
        assert answer.json()["message"] in page.text
    wait_for(lambda: health(site) == ("ok", "ok"))


def test_healthz_does_not_blame_postgres_for_an_empty_pool(site):
    site.cookies.clear()  # With them, each request would need a connection of its own.
    site.get("/leak?all=1").raise_for_status()
    assert health(site) == ("exhausted", "ok")
    assert Watchdog(site.base_url.host, site.base_url.port).is_stuck()
    site.get("/leak")
    assert health(site) == ("ok", "ok")


@pytest.mark.parametrize("headers", ["", "Connection: close\r\n"])
def test_clients_that_never_read_keep_nobody_waiting_and_are_dropped(site, headers):
    with ExitStack() as stack:
        clients = [
            stack.enter_context(ask_without_reading(site, path, 50, headers))
            for path in [LARGE_FILE, *["/large"] * 4]
        ]
        assert site.get("/help/").status_code == 200
        for client in clients:
            wait_for(lambda client=client: is_dropped(client))


def test_a_stream_is_made_no_faster_than_it_is_read(site):
    before = site.get("/figures").json()["parts"]
    with ask_without_reading(site, "/stream?parts=1000") as client:
        wait_for(lambda: is_dropped(client))
    assert 1 < site.get("/figures").json()["parts"] - before < 20


def test_streams_wait_for_each_other_and_not_with_pages(site):
    endless = "/stream?parts=1000"
    with ask_without_reading(site, endless) as one, ask_without_reading(site, endless) as other:
        assert one.recv(12) == other.recv(12) == b"HTTP/1.1 200"
        assert site.get("/help/").status_code == 200
        assert site.get("/stream?parts=1").status_code == 503
    assert len(site.get("/stream?parts=100").content) == 100 * 65536


def test_a_stream_that_breaks_is_seen_to_be_broken(site):
    with pytest.raises(httpx.TransportError) as caught:
        site.get("/stream?parts=2&fail=1")
    assert not isinstance(caught.value, httpx.TimeoutException)


def test_a_client_that_reads_gets_all_its_pipelined_answers(site):
    content = (settings.STATIC_ROOT / LARGE_FILE.removeprefix("/static/")).read_bytes()
    with ask_without_reading(site, LARGE_FILE, times=3) as client:
        client.sendall(b"GET /robots.txt HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        with client.makefile("rb") as answers:
            assert answers.read().count(content) == 3


def test_requests_cannot_be_piled_up_behind_an_unread_answer(site):
    pile = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1_000_000
    with ask_without_reading(site, "/large") as client:
        assert client.recv(12) == b"HTTP/1.1 200"
        with pytest.raises(ConnectionError):
            client.sendall(pile)
