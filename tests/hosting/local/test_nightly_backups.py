import json
import os
import resource
import shutil
import signal
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import pytest

from hosting.backups import files
from hosting.backups.clients import Database
from hosting.backups.store import NIGHTLY, Backup, BackupStore, backup_state, dated_name, outdated
from hosting.errors import StartError
from hosting.local.home import Home
from hosting.local.ports import free_port
from hosting.local.postgres import Postgres
from hosting.local.supervisor import Supervisor
from hosting.tasks import back_up_the_database
from tests.helpers import ist, wait_for


@pytest.fixture(scope="module")
def postgres(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("home"))
    with Supervisor(home) as supervisor:
        postgres = Postgres(home, free_port())
        supervisor.start(postgres.child())
        supervisor.wait_until_ready()
        home.keep_service_urls({"DATABASE_URL": postgres.url})
        with psycopg.connect(postgres.url) as db:
            db.execute(
                "CREATE TABLE accounts_player AS SELECT md5(n::text) FROM generate_series(1, 999) n"
            )
        yield postgres


@pytest.fixture
def store(postgres, settings, tmp_path):
    (postgres.home.path / "backups.json").unlink(missing_ok=True)
    settings.BACKUPS = BackupStore(postgres.home, tmp_path / "backups", is_on=True)
    return settings.BACKUPS


def test_one_is_made_each_night_and_one_a_week_is_restored(store, postgres, set_clock):
    def after_the_job(moment):
        set_clock(moment)
        back_up_the_database()
        state = backup_state(store)
        return state.newest.made_at, state.proved_at

    first = ist(12, 12)
    assert after_the_job(first) == (first, first)
    assert after_the_job(ist(13, 2)) == (first, first)
    assert after_the_job(ist(13, 3)) == (ist(13, 3), first)
    assert after_the_job(ist(13, 20)) == (ist(13, 3), first)
    set_clock(ist(15, 12))
    assert backup_state(store).is_overdue
    assert after_the_job(ist(19, 12)) == (ist(19, 12), ist(19, 12))
    assert not backup_state(store).is_overdue
    with psycopg.connect(postgres.url) as db:
        assert (files.TRIAL,) not in db.execute("SELECT datname FROM pg_database").fetchall()


def test_a_year_of_nights_keeps_a_week_of_them_and_four_weekly_ones():
    start, kept = datetime(2026, 1, 1, tzinfo=UTC), []
    for night in range(365):
        now = start + timedelta(days=night)
        kept.insert(0, Backup(Path(str(night)), NIGHTLY, now, 1))
        if night % 50 == 0:
            kept.insert(0, Backup(Path(f"m{night}"), f"before-migration-{night}", now, 1))
        kept = [backup for backup in kept if backup not in outdated(kept, now)]
        ages = [(now - backup.made_at).days for backup in kept if backup.kind == NIGHTLY]
        assert ages[:7] == list(range(min(7, night + 1)))
        assert len(ages) <= 10
        assert min(night, 21) <= ages[-1] < 28
        assert len(kept) - len(ages) == (night % 50 < 28)


def test_a_clock_set_far_back_costs_neither_the_new_nights_nor_the_old():
    def nights(year):
        days = range(7, 0, -1)
        return [Backup(Path(), NIGHTLY, datetime(year, 1, day, tzinfo=UTC), 1) for day in days]

    assert outdated(nights(2031) + nights(2001), datetime(2001, 1, 8, tzinfo=UTC)) == []


def test_only_its_own_old_files_are_removed(store):
    store.folder.mkdir()
    others = {"codebreaker-2020-01-01-000000.zip", "before-restore-2031-03-01-000000.zip"}
    for name in [*others, "before-migration-9-2020-01-01-000000.zip"]:
        (store.folder / name).touch()
    (replaced := store.home.folder("backups") / "before-restore-2031-01-01-000000.zip").touch()
    back_up_the_database()
    assert {p.name for p in store.folder.iterdir()} == {*others, store.backups()[0].path.name}
    assert not replaced.exists()


def earlier_nights(store, count):
    store.folder.mkdir(exist_ok=True)
    for night in range(1, count + 1):
        (store.folder / f"nightly-2031-02-{night:02}-000000.zip").write_text("A night")


def test_a_tight_disk_gets_its_backup_checked_and_the_oldest_give_way(store, monkeypatch):
    earlier_nights(store, 20)
    tight = shutil.disk_usage("/")._replace(free=files.SPARE_BYTES + 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: tight)
    back_up_the_database()
    assert backup_state(store).proved_at
    assert [backup.made_at.day for backup in store.backups()] == [12, 20, 19]


def test_failing_proofs_neither_fill_the_disk_nor_cost_the_last_proved_one(store, set_clock):
    set_clock(datetime(2031, 1, 1, tzinfo=UTC))
    back_up_the_database()
    proved = store.backups()[0]
    earlier_nights(store, 28)
    set_clock(ist(12, 12))
    (store.folder / dated_name(NIGHTLY)).write_text("Damaged")
    with pytest.raises(StartError, match="not a whole"):
        back_up_the_database()
    assert proved in store.backups()
    assert len(store.backups()) <= 11


@pytest.fixture
def hosts_own(postgres, settings, tmp_path):
    """A database that DATABASE_URL names, whose user has no rights beyond it."""
    with psycopg.connect(postgres.url, autocommit=True) as db:
        db.execute("CREATE USER plain PASSWORD 'a pass:word'")
        db.execute("CREATE DATABASE given OWNER plain")
        url = psycopg.conninfo.make_conninfo(
            postgres.url_of("given"), user="plain", password="a pass:word"
        )
        with psycopg.connect(url) as given:
            given.execute("CREATE TABLE accounts_player AS SELECT 'first' AS name")
            given.execute("CREATE TABLE django_migrations AS SELECT 1 id, 'games' app, '1' name")
        settings.BACKUPS = BackupStore(
            Home(tmp_path), tmp_path / "backups", is_on=True, database=url
        )
        yield settings.BACKUPS
        db.execute("DROP DATABASE given WITH (FORCE)")
        db.execute("DROP USER plain")


def ask(store, sql):
    with Database.reached(store.database).connect() as db:
        cursor = db.execute(sql)
        return cursor.description and cursor.fetchall()


def restore(store, file, known=(("games", "1"),)):
    return files.restore(store, ["the site's key"], file, set(known), replace=True)


def test_the_hosts_own_database_is_backed_up_and_restored_too(hosts_own, settings, monkeypatch):
    monkeypatch.setitem(os.environ, "SECRET_KEY", "the site's key")
    back_up_the_database()
    state = backup_state(hosts_own)
    assert state.proved_at
    ask(hosts_own, "UPDATE accounts_player SET name = 'second'; CREATE TABLE later ()")
    with psycopg.connect(hosts_own.database), pytest.raises(StartError, match="in use"):
        restore(hosts_own, state.newest.path)
    wait_for(lambda: ask(hosts_own, files.OTHER_USERS) == [])

    undo = restore(hosts_own, state.newest.path)
    assert ask(hosts_own, "SELECT name, to_regclass('later') FROM accounts_player") == [
        ("first", None)
    ]
    assert hosts_own.home.restored_keys() == [settings.SECRET_KEY]
    assert undo in [backup.path for backup in hosts_own.backups()]


def test_pg_dump_is_kept_from_a_pooler_unless_the_host_names_the_way(hosts_own, monkeypatch):
    # A pooler gives its clients process ids of its own.
    monkeypatch.setattr(psycopg.ConnectionInfo, "backend_pid", 1)
    with pytest.raises(StartError, match="Set CODEBREAKER_BACKUP_DATABASE_URL"):
        back_up_the_database()
    assert "pooler" in backup_state(hosts_own).failure
    assert files.has_players(files.running(replace(hosts_own, is_direct=True)))


def test_a_restore_that_is_refused_or_fails_halfway_changes_nothing(hosts_own, tmp_path):
    back_up_the_database()
    whole, cut = hosts_own.backups()[0].path, tmp_path / "cut.zip"
    ask(hosts_own, "UPDATE accounts_player SET name = 'second'")
    with pytest.raises(StartError, match=r"later release.*games\.1"):
        restore(hosts_own, whole, known=[("games", "0")])

    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(cut, "w") as copy:
        copy.writestr(files.MANIFEST, source.read(files.MANIFEST))
        copy.writestr(files.DUMP, source.read(files.DUMP)[:-20])
    with pytest.raises(StartError, match="pg_restore"):
        files.load(Database.reached(hosts_own.database), cut)
    assert ask(hosts_own, "SELECT name FROM accounts_player") == [("second",)]

    ask(hosts_own, "ALTER TABLE accounts_player RENAME TO invoices")
    with pytest.raises(StartError, match="another program"):
        restore(hosts_own, whole)
    assert ask(hosts_own, "SELECT name FROM invoices") == [("second",)]


@pytest.fixture(params=["nearly full", "refusing writes"])
def fill_the_disk(request, monkeypatch):
    """Returns a function that makes room again."""
    limit, usage = resource.getrlimit(resource.RLIMIT_FSIZE), shutil.disk_usage("/")
    assert signal.getsignal(signal.SIGXFSZ) == signal.SIG_IGN

    def make_room():
        monkeypatch.undo()
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)

    def fill():
        if request.param == "nearly full":
            monkeypatch.setattr(shutil, "disk_usage", lambda path: usage._replace(free=50_000_000))
        else:
            resource.setrlimit(resource.RLIMIT_FSIZE, (8192, limit[1]))
        return make_room

    yield fill
    make_room()


def test_a_full_disk_fails_loudly_and_keeps_the_last_good_one(store, set_clock, fill_the_disk):
    back_up_the_database()
    good = backup_state(store).newest
    set_clock(ist(13, 12))
    make_room = fill_the_disk()
    with pytest.raises(StartError, match="The backup failed: Cannot write"):
        back_up_the_database()
    make_room()
    state = backup_state(store)
    assert (state.newest, state.failed_at) == (good, ist(13, 12))
    assert "Cannot write" in state.failure
    assert list(store.folder.iterdir()) == [good.path]

    back_up_the_database()
    assert backup_state(store).failed_at is None
    assert len(store.backups()) == 2


def test_a_backup_that_lacks_rows_or_is_damaged_fails_its_proof(store, postgres, tmp_path):
    back_up_the_database()
    whole, short, damaged = store.backups()[0].path, tmp_path / "short.zip", tmp_path / "bad.zip"
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(short, "w") as copy:
        about = json.loads(source.read(files.MANIFEST))
        assert about["rows"] == {"accounts_player": 999}
        copy.writestr(files.MANIFEST, json.dumps(about | {"rows": {"accounts_player": 1000}}))
        copy.writestr(files.DUMP, source.read(files.DUMP))
    damaged.write_bytes(whole.read_bytes()[:5000] + b"x" * 9 + whole.read_bytes()[5009:])
    for database in Database.private(postgres), Database.reached(postgres.url):
        with pytest.raises(StartError, match="lacks some of its rows"):
            files.prove(database, short)
        with pytest.raises(StartError, match="not a whole"):
            files.prove(database, damaged)


def test_none_is_made_when_they_are_off(store, settings):
    settings.BACKUPS = BackupStore(store.home, store.folder, is_on=False)
    (replaced := store.home.folder("backups") / "before-restore-2031-01-01-000000.zip").touch()
    back_up_the_database()
    assert not replaced.exists()
    assert not store.folder.exists()
    assert not backup_state(settings.BACKUPS).is_on
