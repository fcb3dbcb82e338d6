"""Runs the web process of any release on a clock that the test sets, and reads its answers."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import psycopg
import pytest
import time_machine
from websockets.sync.client import connect

from hosting.local.home import Home
from hosting.local.ports import LOOPBACK, free_port, is_listening
from hosting.local.site import start_services
from hosting.local.supervisor import Supervisor
from tests.accounts.oidc import provider
from tests.helpers import wait_for

# These fields change with the time, so only their types are compared.
PASSING = {"now", "exported_at", "online"}


class Installation:
    def __init__(self, source, folder):
        self.source, self.home, self.clock = source, Home(folder / "home"), folder / "clock"
        self.port = free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.environment = os.environ | {
            "CODEBREAKER_HOME": str(self.home.path),
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "PYTHONPATH": str(source),
            "REDIS_URL": "",
        }

    def trust(self, school):
        self.environment |= {
            "CODEBREAKER_OIDC_ISSUER": school.url,
            "CODEBREAKER_OIDC_CLIENT_ID": provider.CLIENT_ID,
            "CODEBREAKER_OIDC_CLIENT_SECRET": provider.SECRET,
        }

    def set_clock(self, moment):
        self.clock.with_suffix(".new").write_text(str(moment.timestamp() - real_time()))
        self.clock.with_suffix(".new").replace(self.clock)

    def python(self, *arguments, **variables):
        options = {"cwd": self.source, "env": self.environment | variables, "text": True}
        return subprocess.check_output([sys.executable, *arguments], **options)

    def manage(self, *arguments, **variables):
        return self.python("-m", "tests.serve", self.clock, *arguments, **variables)

    def query(self, sql, *parameters):
        with psycopg.connect(self.home.service_urls()["DATABASE_URL"]) as database:
            return database.execute(sql, parameters).fetchall()

    @contextmanager
    def running(self):
        """Starts the services and the web process, but no jobs, which would change the data."""
        with self.home.locked(), Supervisor(self.home) as supervisor:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("REDIS_URL", "")
                start_services(self.home, supervisor)
            self.manage("prepare")
            command = [
                sys.executable,
                "-m",
                "tests.serve",
                self.clock,
                "web",
                f"--port={self.port}",
            ]
            with subprocess.Popen(command, cwd=self.source, env=self.environment) as web:
                try:
                    wait_for(lambda: is_listening(LOOPBACK, self.port), 60)
                    yield self
                finally:
                    web.kill()

    def read(self, cookies, path):
        """Returns the status, and the body if it is JSON or CSV."""
        answer = httpx.get(
            self.url + path, headers={"Cookie": header(cookies)}, timeout=20, verify=False
        )
        kind = answer.headers.get("Content-Type", "").partition(";")[0]
        if kind == "application/json":
            return [answer.status_code, lasting(answer.json())]
        return [answer.status_code, answer.text if kind == "text/csv" else None]

    def frames(self, cookies, room):
        """Returns one frame of each type that the sockets send."""
        options = {"origin": self.url, "additional_headers": {"Cookie": header(cookies)}}
        address = self.url.replace("http", "ws")
        with connect(f"{address}/ws/inbox", **options) as socket:
            found = {"inbox": json.loads(socket.recv(20))}
        with connect(f"{address}/ws/rooms/{room}", **options) as socket:
            for message in (
                {"type": "draft", "pegs": "12--"},
                {"type": "reaction", "emoji": "👏"},
                {},
            ):
                socket.send(json.dumps(message))
            while not {"room", "draft", "reaction", "error", "heartbeat"} <= found.keys():
                frame = json.loads(socket.recv(20))
                found.setdefault(frame["type"], frame)
        found["error"]["message"] = type(found["error"]["message"]).__name__
        return lasting(found)


def real_time():
    travelling = time_machine.escape_hatch.is_travelling()
    return (time_machine.escape_hatch.time.time if travelling else time.time)()


def header(cookies):
    return "; ".join(f"{name}={value}" for name, value in cookies.items())


def lasting(value):
    if isinstance(value, list):
        return [lasting(each) for each in value]
    if not isinstance(value, dict):
        return value
    passing = PASSING | ({"seconds"} if value.get("status") == "playing" else set())
    return {
        name: type(each).__name__ if name in passing else lasting(each)
        for name, each in value.items()
    }
