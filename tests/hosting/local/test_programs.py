"""A server fetched from conda-forge keeps up with its fixes, and starts without a network."""

import os
from types import SimpleNamespace

import pytest
from time_machine import escape_hatch

from hosting.local import postgres, programs
from hosting.local.home import Home


@pytest.fixture
def forge(tmp_path, monkeypatch):
    forge = SimpleNamespace(release="8.0", asked=0)

    async def solve(*arguments, **options):
        forge.asked += 1
        if not forge.release:
            raise ConnectionError("no network")
        return [SimpleNamespace(file_name=forge.release, size=1)]

    async def install(records, prefix, **options):
        (prefix / "bin").mkdir(parents=True)
        (prefix / "bin/server").write_text(records[0].file_name)

    monkeypatch.setattr(programs, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(programs.rattler, "solve", solve)
    monkeypatch.setattr(programs.rattler, "install", install)
    return forge


def start():
    return programs.find_or_fetch(
        "server",
        package="server",
        version=8,
        candidates=[],
        is_usable=lambda server: server.read_text() != "broken",
        alternative="SERVER_URL",
    ).read_text()


def test_it_is_renewed_weekly_and_kept_if_that_fails(forge, tmp_path):
    def after_a_week(release):
        for marker in tmp_path.glob("*/complete"):
            os.utime(marker, (0, escape_hatch.time.time() - 8 * 86400))
        forge.release = release
        return start()

    assert start() == "8.0"
    forge.release = "8.1"
    assert (start(), forge.asked) == ("8.0", 1)
    assert [after_a_week(each) for each in ("8.1", None, "broken", "8.1")] == ["8.1"] * 4
    assert (start(), forge.asked) == ("8.1", 5)
    assert len(list(tmp_path.glob("server-8*"))) == 1


def test_a_copy_from_an_earlier_release_is_used_offline_and_renewed_online(forge, tmp_path):
    (tmp_path / "server-8/bin").mkdir(parents=True)
    (tmp_path / "server-8/bin/server").write_text("7.9")
    for forge.release, used in (None, "7.9"), ("8.0", "8.0"):
        (tmp_path / "server-8/complete").touch()
        os.utime(tmp_path / "server-8/complete", (0, 0))
        assert start() == used


@pytest.mark.parametrize(("data", "chosen"), [(None, "15"), ("14", "14")])
def test_postgres_14_opens_its_own_data_but_gets_no_new(tmp_path, monkeypatch, data, chosen):
    servers = [tmp_path / major / "postgres" for major in ("14", "15")]
    for server in servers:
        server.parent.mkdir()
        server.with_name("initdb").touch()
    if data:
        (tmp_path / "postgres/data").mkdir(parents=True)
        (tmp_path / "postgres/data/PG_VERSION").write_text(data)
    monkeypatch.setattr(postgres, "_installed", lambda program: servers)
    monkeypatch.setattr(postgres.Postgres, "_major_of", lambda _, server: int(server.parent.name))
    assert postgres.Postgres(Home(tmp_path), 1).programs.name == chosen
