import logging
import socket

import httpx
import pytest
from django.core.management import call_command
from django.db import IntegrityError, OperationalError, connection

from games.boards.models import Board
from hosting.server.logs import SecretHidingFormatter
from tests.helpers import Person


@pytest.mark.parametrize(
    ("path", "status", "slug"),
    [
        ("/api/nowhere", 404, "not_found"),
        ("/api/boards/not-an-id", 404, "not_found"),
        ("/api/boards", 405, "wrong_method"),
        ("/api/table?mode=chess", 422, "malformed"),
    ],
)
def test_api_errors_are_json(guest, path, status, slug):
    response = guest.get(path)
    assert (response.status_code, response.json()["error"]) == (status, slug)


@pytest.mark.parametrize("path", ["/nowhere/", "/play/?difficulty=epic"])
def test_an_unknown_page_leads_back_to_the_game(guest, path):
    response = guest.get(path)
    assert response.status_code == 404
    assert "Choose a game" in response.text


def test_a_post_needs_the_csrf_token_that_the_home_page_sets(db):
    person = Person(enforce_csrf_checks=True)
    token = person.get("/").cookies["csrftoken"].value
    refused = person.send("/boards", {"mode": "daily"})
    assert (refused.status_code, refused.json()["error"]) == (403, "csrf")
    allowed = person.send("/boards", {"mode": "daily"}, headers={"X-CSRFToken": token})
    assert allowed.status_code == 200


@pytest.mark.parametrize(("error", "status"), [(OperationalError, 503), (RuntimeError, 500)])
def test_failures_are_explained_without_the_database(db, error, status):
    def fail(*query):
        raise error

    person = Person(raise_request_exception=False)
    person.open()
    with connection.execute_wrapper(fail):
        page, answer = person.get("/"), person.get("/api/stats")
    assert (page.status_code, answer.status_code) == (status, status)
    assert answer.json()["message"] in page.text


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 100000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n11000\r\n" + b"x" * 0x11000 + b"\r\n",
    ],
    ids=["declared", "chunked"],
)
def test_a_huge_body_is_refused_before_it_has_arrived(server, rest):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as client:
        client.sendall(b"POST /api/boards HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert client.recv(1000).startswith(b"HTTP/1.1 413")


def test_a_client_that_sends_its_whole_large_body_still_reads_the_refusal(server):
    response = httpx.post(f"{server.url}/api/boards", content=b"x" * 3_000_000)
    assert (response.status_code, response.json()["error"]) == (413, "too_large")


def test_a_broken_constraint_keeps_the_secret_out_of_the_log(guest):
    guest.open(difficulty="hard", secret="654321")
    with pytest.raises(IntegrityError, match="654321") as caught:
        Board.objects.update(status="won")
    record = logging.makeLogRecord({"exc_info": (caught.type, caught.value, None)})
    logged = SecretHidingFormatter().format(record)
    assert "board_is_playing_until_finished" in logged
    assert "654321" not in logged


def test_no_migration_is_missing(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes detected" in capsys.readouterr().out
