import asyncio
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import date, datetime
from functools import cache
from importlib import import_module
from itertools import count
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.contrib.auth.hashers import get_hasher, make_password
from django.db import connection, connections
from django.test import Client

from accounts import lifecycle
from accounts.models import User
from accounts.preferences import Preferences
from games.boards.models import Board
from games.days import ZONE
from hosting.local.ports import LOOPBACK, free_port, is_listening
from hosting.stack import call_with_spare_stack
from tests.services import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
WARNING_FILTERS = PYPROJECT["tool"]["pytest"]["ini_options"]["filterwarnings"]
TODAY = date(2031, 3, 12)
PASSWORD = "six pegs and a clue"


def ist(day, hour, minute=0, second=0):
    """A moment in March 2031, India time. Tests begin at noon on the 12th, a Wednesday."""
    return datetime(2031, 3, day, hour, minute, second, tzinfo=ZONE)


def wait_for(condition, seconds=15):
    deadline, pause = time.monotonic() + seconds, 0.02
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(pause)
        pause = min(pause * 1.2, 0.3)  # Asking often for long would take a core from other tests.
    return found


def at_once(*calls):
    """Runs each call in a thread with its own connection, all released together."""
    barrier = threading.Barrier(len(calls))

    def run(call):
        connection.ensure_connection()
        barrier.wait()
        try:
            return call_with_spare_stack(call)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def interleaved(first, second, *, after):
    """Runs `first` up to a statement that matches `after`, then `second` until it ends or waits.

    Returns the result of each, and whether `second` had to wait for a lock.
    """
    paused, ended, waited = threading.Event(), threading.Event(), []

    def is_waited_for():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT FROM pg_locks WHERE NOT granted"
                " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.rowcount > 0

    def pause(execute, sql, *arguments):
        result = execute(sql, *arguments)
        if re.search(after, sql) and not paused.is_set():
            paused.set()
            wait_for(lambda: ended.is_set() or is_waited_for())
            waited.append(not ended.is_set())
        return result

    def run_first():
        with connection.execute_wrapper(pause):
            return first()

    def run_second():
        assert paused.wait(15), f"no statement matched {after}"
        try:
            return second()
        finally:
            ended.set()

    return *at_once(run_first, run_second), waited[0]


def on_one_line(page):
    """A page's HTML without the line breaks and indentation of its templates."""
    html = " ".join(page.text.split())
    return re.sub(r"(<\w[^<>]*?) ?> ?", r"\1>", html).replace(" </", "</")


def without_tokens(page):
    """Removes the CSRF tokens, which differ in every response, so that pages can be compared."""
    return re.sub(r'(name="csrfmiddlewaretoken" value=")\w+', r"\1", page)


def from_every_feature(name):
    paths = sorted((ROOT / "tests").rglob(f"{name}.py"))
    return [import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in paths]


class HttpClient(httpx.Client):
    """Talks to a real server. It is closed when the test ends."""

    open_clients = ExitStack()

    def __init__(self, url="", **options):
        # The test servers have no TLS, and loading the certificate authorities is slow.
        super().__init__(base_url=url, timeout=20, verify=False, **options)
        self.open_clients.callback(self.close)


class Person(Client):
    """A test client that stands for one browser, with shorthands for the API."""

    # Each test gets its own. One thread for all of a test's requests needs only one connection.
    thread = None

    def request(self, **request):
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:
            # Playwright's event loop is in this thread, so Django could send no broadcast from it.
            return self.thread.submit(call_with_spare_stack, self.request, **request).result()
        return super().request(**request)

    def send(self, path, body=None, method="post", **options):
        request = getattr(self, method)
        return request(f"/api{path}", body or {}, content_type="application/json", **options)

    def read(self, path):
        response = self.get(f"/api{path}")
        assert response.status_code == 200, response.content
        return response.json()

    def open(self, mode="unlimited", difficulty="easy", secret=None):
        response = self.send("/boards", {"mode": mode, "difficulty": difficulty})
        assert response.status_code == 200, response.content
        if secret:
            Board.objects.filter(pk=response.json()["id"]).update(secret=secret)
        return response.json()

    def guess(self, board, turn, code):
        return self.send(f"/boards/{board['id']}/guesses", {"turn": turn, "code": code})

    def play(self, board, *codes):
        for code in codes:
            response = self.guess(board, len(board["rows"]) + 1, code)
            assert response.status_code == 200, response.content
            board = response.json()
        return board

    def give_up(self, board):
        return self.send(f"/boards/{board['id']}/give-up")

    def win(self, mode="unlimited", guesses=2):
        return self.play(self.open(mode, secret="1234"), *["5555"] * (guesses - 1), "1234")

    def work_out_daily(self, guesses):
        """Wins with six codes left, so that it is no lucky shot."""
        return self.play(self.open("daily", secret="1234"), *["1243"] * (guesses - 1), "1234")

    def lose(self, mode="unlimited"):
        return self.give_up(self.play(self.open(mode, secret="1234"), "5555")).json()

    def sign_up(self, name, email=""):
        form = {"username": name, "email": email, "password1": PASSWORD, "password2": PASSWORD}
        return self.post("/accounts/signup/", form)

    def sign_in(self, login, password=PASSWORD):
        return self.post("/accounts/login/", {"login": login, "password": password})

    def merge(self):
        return self.post("/accounts/merge/", {"answer": "add"})

    def ask(self, name):
        return self.send("/friends", {"username": name})

    def host(self, kind="race", difficulty="easy"):
        response = self.send("/rooms", {"kind": kind, "difficulty": difficulty})
        assert response.status_code == 200, response.content
        return response.json()

    def act(self, room, action, body=None):
        return self.send(f"/rooms/{room['id']}/{action}", body)

    def see(self, room):
        return self.read(f"/rooms/{room['id']}")

    def play_in(self, room, *codes):
        return self.play(self.see(room)["board"], *codes)

    def challenge(self, code="3632"):
        response = self.send("/challenges", {"code": code})
        assert response.status_code == 200, response.content
        return response.json()

    def attempt(self, challenge):
        return self.send(f"/challenges/{challenge['id']}/attempt")

    def review(self, board):
        return self.get(f"/api/boards/{board['id']}/review")

    def hint(self, board):
        return self.send(f"/boards/{board['id']}/hint")

    def download(self):
        return json.loads(self.get("/accounts/export/").getvalue())

    def twin(self):
        """Another tab of the same browser, for use in another thread."""
        other = Person()
        other.cookies.update(self.cookies)
        return other


def member(name):
    """A signed-in member, made without the slow hashing of a password."""
    person = Person()
    person.user = User(username=name, password=hashed_password(get_hasher().algorithm))
    lifecycle.join(person.user, None, Preferences())
    person.force_login(person.user)
    return person


@cache
def hashed_password(hasher):
    return make_password(PASSWORD, hasher=hasher)


def befriend(one, other):
    assert one.ask(other.user.username).status_code == 200
    assert other.ask(one.user.username).status_code == 200


def start_race(host, rival, secret="1234", difficulty="easy"):
    """Starts a race. It takes no guess until the clock has passed its three-second countdown."""
    room = host.host("race", difficulty)
    assert rival.act(room, "join").status_code == 200
    assert host.act(room, "start").status_code == 200
    Board.objects.filter(rooms=room["id"]).update(secret=secret)
    return room


def share_board(host, *visitors, secret="1234"):
    room = host.host("coop")
    for visitor in visitors:
        assert visitor.act(room, "join").status_code == 200
    Board.objects.filter(rooms=room["id"]).update(secret=secret)
    return room


class Command:
    """Runs one of the site's commands, such as `worker`, on the test database."""

    # Each adds its number to the test's seed, or two of them would give out the same tokens.
    numbers = count()

    def __init__(self, clock_file, *arguments, **environment):
        private = urlsplit(settings.HOME.service_urls()["DATABASE_URL"])
        database = private._replace(path=f"/{connection.settings_dict['NAME']}").geturl()
        own = {
            "DATABASE_URL": database,
            "PYTHONWARNINGS": ",".join(WARNING_FILTERS),
            "TEST_PROCESS": str(next(Command.numbers)),
        }
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.serve", clock_file, *arguments],
            cwd=ROOT,
            env=os.environ | own | environment,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.kill()

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class Server(Command):
    def __init__(self, clock_file, port=None, **environment):
        self.port = port or free_port()
        self.url = f"http://{LOOPBACK}:{self.port}"
        super().__init__(clock_file, "web", f"--port={self.port}", **environment)

    def __enter__(self):
        wait_for(lambda: is_listening(LOOPBACK, self.port), seconds=60)
        return self
