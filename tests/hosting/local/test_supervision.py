"""What `up` does about a full disk, and about a web process that is alive but of no use."""

import errno
import shutil
import signal
import sys
from types import SimpleNamespace

import psycopg
import pytest
from django.db import OperationalError, connection

from hosting.errors import StartError
from hosting.local import watchdog
from hosting.local.home import Home
from hosting.local.ports import LOOPBACK, free_port
from hosting.local.site import look_after
from hosting.local.supervisor import RECORD, Child, Supervisor
from hosting.local.watchdog import Watchdog
from hosting.server import health
from tests.helpers import Person, Server, wait_for
from tests.system.site import all_gone

IDLER = Child("web", [sys.executable, "-c", "import time; time.sleep(60)"])


def no_space(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


def replaced(supervisor, look):
    old = supervisor.runs["web"].process.pid
    wait_for(lambda: look() or supervisor.runs["web"].process.pid != old)
    return supervisor.runs["web"].process.pid


def test_with_nothing_writable_a_dead_child_is_replaced_and_none_is_left(tmp_path, monkeypatch):
    with Supervisor(Home(tmp_path)) as supervisor:
        supervisor.start(IDLER)
        monkeypatch.setattr(Home, "overwrite", no_space)
        monkeypatch.setattr("hosting.local.supervisor.print", no_space, raising=False)
        supervisor.kill("web")
        successor = replaced(supervisor, supervisor.restart_the_dead)
    assert all_gone([successor])


def test_the_record_of_processes_needs_no_new_space(tmp_path):
    with Supervisor(home := Home(tmp_path)) as supervisor:
        before = (tmp_path / RECORD).stat()
        supervisor.start(IDLER)
        after = (tmp_path / RECORD).stat()
        assert (after.st_ino, after.st_size) == (before.st_ino, before.st_size)
        assert home.read(RECORD)["web"]["pid"] == supervisor.runs["web"].process.pid


def test_a_start_on_a_full_disk_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    with Supervisor(Home(tmp_path)) as supervisor:
        supervisor.start(Child("Postgres", ["false"], is_ready=lambda: False))
        with pytest.raises(StartError, match=r"^Postgres did not start\. The disk is full\.$"):
            supervisor.wait_until_ready()


def test_healthz_says_when_the_data_folder_has_no_room(guest, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    answer = guest.get("/healthz")
    assert (answer.status_code, answer.json()["disk"]) == (503, "full")


def test_healthz_says_when_postgres_has_refused_a_write_for_lack_of_room(db, monkeypatch):
    def refuse(*query):
        raise OperationalError from psycopg.errors.DiskFull()

    monkeypatch.setattr(health, "write_refused_at", health.write_refused_at)
    person = Person(raise_request_exception=False)
    with connection.execute_wrapper(refuse):
        assert person.send("/boards", {"mode": "daily"}).status_code == 503
    assert person.get("/healthz").json()["disk"] == "full"


@pytest.fixture
def web_without_postgres(django_db_setup, clock_file):
    with Server(clock_file, DATABASE_URL=f"postgres://{LOOPBACK}:{free_port()}/away") as server:
        yield server


def test_a_frozen_web_process_is_replaced_but_not_one_whose_postgres_is_away(
    web_without_postgres, tmp_path, monkeypatch
):
    dog = Watchdog(LOOPBACK, web_without_postgres.port)
    assert not dog.is_stuck()

    monkeypatch.setattr(watchdog, "EVERY_SECONDS", 0.01)
    monkeypatch.setattr(watchdog, "PATIENCE_SECONDS", 0.1)
    web_without_postgres.process.send_signal(signal.SIGSTOP)
    with Supervisor(Home(tmp_path)) as supervisor, dog:
        supervisor.start(IDLER)
        first = supervisor.runs["web"].process.pid
        replaced(supervisor, lambda: look_after(supervisor, {"web": dog}))
        assert all_gone([first])
