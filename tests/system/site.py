import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx
import psutil
import psycopg

from hosting.local.home import Home
from hosting.local.ports import free_port
from hosting.local.supervisor import RECORD, Supervisor, is_alive
from tests.helpers import PASSWORD, HttpClient, wait_for
from tests.services import ROOT, copy_prepared_home

MANAGE = [sys.executable, str(ROOT / "manage.py")]


class Site:
    """Runs `manage.py up` with a data folder of its own."""

    def __init__(self, folder, command=MANAGE):
        folder.mkdir(exist_ok=True)
        self.folder = folder
        self.command = command
        self.home = Home(folder / "a home")
        self.log = folder / "output"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"CODEBREAKER_HOME": str(self.home.path), "REDIS_URL": ""}
        self.process = None

    def prepared(self, *, database=True):
        """Copies in the built static files and, unless told not to, the migrated database."""
        copy_prepared_home(self.home, database=database)
        return self

    def start(self, web=1):
        options = [f"--web={web}"] if web else []
        with self.log.open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "up", f"--port={self.port}", *options],
                cwd=self.folder,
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
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment | environment,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def close(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGCONT)
            self.stop()
        with Supervisor(self.home):
            pass  # Entering it ends anything that a failed test left behind.

    @contextmanager
    def without(self, child, stop_signal):
        """Stops or freezes one of `up`'s processes. `up` is paused, or it would restart it."""
        group = self.pid(child)
        family = [psutil.Process(group), *psutil.Process(group).children(recursive=True)]
        self.process.send_signal(signal.SIGSTOP)
        try:
            signal_all(family if stop_signal == signal.SIGSTOP else family[:1], stop_signal)
            if stop_signal != signal.SIGSTOP:
                wait_for(lambda: all_gone([group]), 30)
            yield
        finally:
            signal_all(family, signal.SIGCONT)
            self.process.send_signal(signal.SIGCONT)

    def pid(self, child):
        return self.home.read(RECORD)[child]["pid"]

    def descendants(self):
        return [child.pid for child in psutil.Process(self.process.pid).children(recursive=True)]

    def query(self, sql, *parameters):
        with psycopg.connect(self.home.service_urls()["DATABASE_URL"]) as database:
            return database.execute(sql, parameters).fetchall()


def signal_all(processes, which):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(which)


def only_line(run):
    assert run.returncode != 0
    (line,) = (run.stdout + run.stderr).splitlines()
    return line


def all_gone(pids):
    return not any(map(is_alive, pids))


class Visitor(HttpClient):
    def __init__(self, url):
        super().__init__(url)
        self.get("/").raise_for_status()

    def ask(self, path, **body):
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        return self.post(f"/api{path}", json=body, headers=headers)

    def call(self, path, **body):
        return self.ask(path, **body).raise_for_status().json()

    def persist(self, path, **body):
        """Repeats a request until the site answers it, as the pages do."""

        def answer():
            with suppress(httpx.TransportError):
                given = self.ask(path, **body)
                return given.status_code != 503 and given

        return wait_for(answer, 60).raise_for_status().json()

    def submit(self, path, **form):
        return self.post(path, data=form | {"csrfmiddlewaretoken": self.cookies["csrftoken"]})

    def sign_up(self, name):
        done = self.submit(
            "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD
        )
        assert done.status_code == 302
        return self

    def sign_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", login=name, password=password)

    def begin_a_round(self):
        board = self.call("/boards", mode="unlimited", difficulty="hard")
        return self.call(f"/boards/{board['id']}/guesses", turn=1, code="112233")

    def sees(self, board):
        try:
            return self.get(f"/api/boards/{board['id']}").json().get("rows") == board["rows"]
        except httpx.TransportError:
            return False
