"""What it costs to send the daily reminder to many players at once. Takes a few minutes.

Usage: .venv/bin/python -m benchmarks.notifications [players at the larger size]

Each message is encrypted, signed and posted over TLS to a service in another process on loopback.
"""

import multiprocessing
import os
import secrets
import ssl
import sys
import time
from base64 import urlsafe_b64encode
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import django
import psutil
import trustme
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from benchmarks.over_days import new_players, show
from benchmarks.site import throwaway_home
from hosting.local.ports import LOOPBACK
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor

CHUNK = 250
received = multiprocessing.Value("i", 0)


class Accepting(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        with received.get_lock():
            received.value += 1
        self.wfile.write(b"HTTP/1.1 201 Created\r\nContent-Length: 0\r\n\r\n")


class Service(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, authority: trustme.CA) -> None:
        super().__init__((LOOPBACK, 0), Accepting)
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(LOOPBACK).configure_cert(tls)
        self.socket = tls.wrap_socket(self.socket, server_side=True)


def subscribe(how_many: int, service: str) -> None:
    """Each is signed in, with one browser and a reminder that is due."""
    from django.contrib import auth
    from django.contrib.sessions.models import Session

    from accounts.session_store import SessionStore
    from notifications.models import DAILY, Subscriber, Subscription
    from notifications.web_push import signing_key

    def session_of(user: Any) -> Session:
        data = {auth.SESSION_KEY: user.pk, auth.HASH_SESSION_KEY: user.get_session_auth_hash()}
        return Session(secrets.token_hex(16), SessionStore().encode(data), now + timedelta(days=1))

    now, players = timezone.now(), new_players(how_many)
    same = {"switches": [DAILY], "language": "en-gb", "site": "https://localhost", "remind_at": now}
    subscribers = Subscriber.objects.bulk_create(Subscriber(player=p, **same) for p in players)
    sessions = Session.objects.bulk_create(session_of(player.user) for player in players)
    keys = {"p256dh": signing_key().public_key, "auth": urlsafe_b64encode(bytes(16)).decode()}
    Subscription.objects.bulk_create(
        Subscription(
            subscriber=subscriber,
            session_key=session.pk,
            endpoint=f"https://{service}/{subscriber.pk}",
            service=service,
            **keys,
        )
        for subscriber, session in zip(subscribers, sessions, strict=True)
    )


def measure(players: int, service: str) -> dict[str, float]:
    from notifications import outbox, pushes

    for done in range(0, players, CHUNK):
        subscribe(min(CHUNK, players - done), service)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    before, process, began = received.value, psutil.Process(), time.perf_counter()
    outbox.add_reminders()
    peak = process.memory_info().rss
    while pushes.send_some():
        peak = max(peak, process.memory_info().rss)
    each = (time.perf_counter() - began) / players
    if received.value - before != players:
        sys.exit("Not everybody was reminded once.")
    return {"ms for each player": 1000 * each, "peak resident memory, MB": peak / 1e6}


def main() -> None:
    players, authority = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000, trustme.CA()
    with Service(authority) as service:
        name = f"{LOOPBACK}:{service.server_port}"
        multiprocessing.get_context("fork").Process(
            target=service.serve_forever, daemon=True
        ).start()
    with (
        throwaway_home() as home,
        Supervisor(home) as parent,
        authority.cert_pem.tempfile() as trusted,
    ):
        os.environ.update(CODEBREAKER_PUSH_SERVICES=name, REQUESTS_CA_BUNDLE=trusted, no_proxy="*")
        start_services(home, parent)
        django.setup()
        call_command("prepare")
        measure(32, name)  # This loads the libraries.
        few, crowd = measure(players // 10, name), measure(players, name)
        show("players reminded", (players // 10, players), few, crowd)


if __name__ == "__main__":
    main()
