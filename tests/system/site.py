import os
import signal
import subprocess
import sys

import httpx
import psutil
import psycopg

from config.local.home import Home
from config.local.ports import free_port
from config.local.supervisor import RECORD, is_alive
from tests.helpers import wait_for
from tests.services import ROOT

MANAGE = [sys.executable, str(ROOT / "manage.py")]


class Site:
    """`manage.py up` in a home of its own."""

    def __init__(self, folder):
        self.home = Home(folder / "a home")
        self.log = folder / "output"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"CODEBREAKER_HOME": str(self.home.path), "REDIS_URL": ""}
        self.process = None

    def start(self):
        with self.log.open("w") as output:
            self.process = subprocess.Popen(
                [*MANAGE, "up", f"--port={self.port}"],
                env=self.environment,
                stdout=output,
                stderr=output,
            )
        wait_for(lambda: "Ready" in self.log.read_text() or self.process.poll() is not None, 300)
        assert f"Ready: {self.url}\n" in self.log.read_text()
        return self

    def stop(self, stop_signal=signal.SIGINT):
        self.process.send_signal(stop_signal)
        return self.process.wait(timeout=90)

    def manage(self, *arguments, **environment):
        return subprocess.run(
            [*MANAGE, *arguments],
            env=self.environment | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def pid(self, child):
        return self.home.read(RECORD)[child]["pid"]

    def descendants(self):
        return [child.pid for child in psutil.Process(self.process.pid).children(recursive=True)]

    def query(self, sql, *parameters):
        with psycopg.connect(self.home.service_urls()["DATABASE_URL"]) as database:
            return database.execute(sql, parameters).fetchall()


def all_gone(pids):
    return not any(map(is_alive, pids))


class Visitor(httpx.Client):
    def __init__(self, url):
        super().__init__(base_url=url, timeout=20)
        self.get("/").raise_for_status()

    def call(self, path, **body):
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        return self.post(f"/api{path}", json=body, headers=headers).raise_for_status().json()

    def begin_a_round(self):
        board = self.call("/boards", mode="unlimited", difficulty="hard")
        return self.call(f"/boards/{board['id']}/guesses", turn=1, code="112233")

    def sees(self, board):
        try:
            return self.get(f"/api/boards/{board['id']}").json().get("rows") == board["rows"]
        except httpx.TransportError:
            return False
