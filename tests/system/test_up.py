import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing

import psutil
import psycopg
import pytest

from common.jobs import SCHEDULE
from hosting.errors import StartError
from hosting.local import programs
from hosting.local.ports import free_port, require_free
from hosting.local.postgres import Postgres
from hosting.local.site import CAN_FORK
from tests.helpers import wait_for
from tests.services import ROOT
from tests.system.site import Site, Visitor, all_gone, only_line

BLOCKED = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE %s"
PRELOAD = """
import json, psutil, threading
from django.contrib.staticfiles.storage import staticfiles_storage
from django.utils.functional import empty
from hosting.server.preload import preload
before = psutil.Process().num_fds()
preload()
opened = psutil.Process().num_fds() - before
print(json.dumps([threading.active_count(), opened, staticfiles_storage._wrapped is not empty]))
"""


def test_data_and_sessions_outlive_every_way_of_stopping(site):
    visitor = Visitor(site.start().url)
    board = visitor.begin_a_round()
    for stop_signal in signal.SIGINT, signal.SIGHUP:
        children = site.descendants()
        assert site.stop(stop_signal) == 0
        wait_for(lambda children=children: all_gone(children))
        site.start()
        assert visitor.sees(board)

    orphans = site.descendants()
    site.stop(signal.SIGKILL)
    site.start()
    wait_for(lambda: all_gone(orphans))
    assert visitor.sees(board)

    everything = site.descendants()
    site.stop(signal.SIGKILL)
    for pid in everything:
        if not all_gone([pid]):
            os.kill(pid, signal.SIGKILL)
    site.start()
    assert visitor.sees(board)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with closing(Site(tmp_path_factory.mktemp("up")).prepared()) as site:
        yield site.start()


def test_a_real_worker_ranks_results_and_survives_being_killed_halfway(running):
    site, player = running, Visitor(running.url).sign_up("willow")

    def win(wrong_guesses):
        board = player.call("/boards", mode="unlimited")
        ((secret,),) = site.query("SELECT secret FROM games_board WHERE id = %s", board["id"])
        wrong = "1111" if secret != "1111" else "2222"
        for turn, code in enumerate([*[wrong] * wrong_guesses, secret], start=1):
            board = player.call(f"/boards/{board['id']}/guesses", turn=turn, code=code)
        return board["points"]

    def best():
        return [entry["value"] for entry in player.get("/api/leaderboards/best").json()["entries"]]

    wait_for(lambda: site.query("SELECT count(*) FROM config_jobrun")[0][0] == len(SCHEDULE), 60)
    first = win(3)
    wait_for(lambda: best() == [first], 60)

    with psycopg.connect(site.home.service_urls()["DATABASE_URL"]) as obstacle:
        # The job takes the change off its list, and only then writes to this table.
        obstacle.execute("LOCK leaderboards_entry IN SHARE MODE")
        second = win(1)
        wait_for(lambda: site.query(BLOCKED, "%leaderboards_entry%"), 60)
        assert best() == [first]
        os.killpg(site.pid("worker"), signal.SIGKILL)
        assert best() == [first]
    wait_for(lambda: best() == [second], 60)


def test_jobs_run_and_each_child_that_dies_comes_back(running):
    site, visitor = running, Visitor(running.url)
    wait_for(lambda: site.query("SELECT count(*) FROM games_dailycode")[0][0] >= 3, 60)
    board = visitor.begin_a_round()
    for child in "Postgres", "Redis", "web", "worker":
        dead = site.pid(child)
        site.query("DELETE FROM games_dailycode RETURNING date")
        os.kill(dead, signal.SIGKILL)
        wait_for(lambda child=child, dead=dead: site.pid(child) != dead, 30)
        wait_for(lambda: visitor.sees(board), 60)
    wait_for(lambda: site.query("SELECT count(*) FROM games_dailycode")[0][0] >= 3, 60)


def test_on_linux_the_children_are_forks_of_one_loaded_site(running):
    for child in "web", "worker":
        is_a_fork = psutil.Process(running.pid(child)).cmdline() == running.process.args
        assert is_a_fork == CAN_FORK


def test_loading_the_site_leaves_nothing_that_its_forks_could_not_share():
    threads, open_files, has_read_the_static_files = json.loads(
        subprocess.check_output([sys.executable, "-c", PRELOAD], cwd=ROOT)
    )
    assert (threads, open_files, has_read_the_static_files) == (1, 0, False)


def test_other_commands_work_beside_it_and_a_second_copy_is_refused(site, running):
    create = ["createsuperuser", "--no-input", "--username=keeper", "--email=keeper@example.com"]
    assert "is not running" in site.manage(*create).stderr
    assert running.manage(*create).returncode == 0
    assert running.query("SELECT username FROM accounts_user WHERE is_superuser") == [("keeper",)]
    assert "already running" in only_line(running.manage("up", f"--port={free_port()}"))
    assert Visitor(running.url).begin_a_round()["rows"]


def test_a_busy_port_gets_one_line(site):
    with socket.create_server(("127.0.0.1", site.port)):
        line = only_line(site.manage("up", f"--port={site.port}"))
    assert line == f"Port {site.port} is in use. Choose another with --port."


def test_no_way_to_get_the_postgres_that_the_data_needs_gets_one_line(tmp_path, monkeypatch):
    async def no_network(*arguments, **options):
        raise OSError("no route to host\nand many more lines")

    monkeypatch.setattr(programs, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(programs.rattler, "solve", no_network)
    site = Site(tmp_path)
    (site.home.folder("postgres") / "data").mkdir()
    (site.home.path / "postgres/data/PG_VERSION").write_text("99\n")
    with pytest.raises(StartError) as caught:
        Postgres(site.home, site.port)
    assert str(caught.value) == (
        "Cannot find postgresql 99 here or fetch it from conda-forge (no route to host)."
        " Install it, or set DATABASE_URL."
    )


def test_checking_a_port_never_looks_like_a_server_on_it(monkeypatch):
    monkeypatch.setattr(socket.socket, "listen", lambda *arguments: pytest.fail("it listened"))
    require_free("127.0.0.1", free_port())
    with pytest.raises(StartError, match="between 1 and 65535"):
        require_free("127.0.0.1", 0)
