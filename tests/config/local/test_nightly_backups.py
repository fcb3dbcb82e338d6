import json
import resource
import shutil
import signal
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg
import pytest

from config.local import backups
from config.local.backup_shelf import NIGHTLY, Backup, Shelf, backup_state, outdated
from config.local.errors import StartError
from config.local.home import Home
from config.local.ports import free_port
from config.local.postgres import Postgres
from config.local.supervisor import Supervisor
from config.tasks import back_up_the_database
from tests.helpers import ist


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
def shelf(postgres, settings, tmp_path):
    (postgres.home.path / "backups.json").unlink(missing_ok=True)
    settings.BACKUPS = Shelf(postgres.home, tmp_path / "backups", is_on=True)
    return settings.BACKUPS


def test_one_is_made_each_night_and_one_a_week_is_restored(shelf, postgres, set_clock):
    def after_the_job(moment):
        set_clock(moment)
        back_up_the_database()
        state = backup_state(shelf)
        return state.newest.made_at, state.proved_at

    first = ist(12, 12)
    assert after_the_job(first) == (first, first)
    assert after_the_job(ist(13, 2)) == (first, first)
    assert after_the_job(ist(13, 3)) == (ist(13, 3), first)
    assert after_the_job(ist(13, 20)) == (ist(13, 3), first)
    set_clock(ist(15, 12))
    assert backup_state(shelf).is_overdue
    assert after_the_job(ist(19, 12)) == (ist(19, 12), ist(19, 12))
    assert not backup_state(shelf).is_overdue
    with psycopg.connect(postgres.url) as db:
        assert (backups.TRIAL,) not in db.execute("SELECT datname FROM pg_database").fetchall()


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


def test_only_its_own_old_files_are_removed(shelf):
    shelf.folder.mkdir()
    others = {"codebreaker-2020-01-01-000000.zip", "before-restore-2020-01-01-000000.zip"}
    for name in [*others, "before-migration-9-2020-01-01-000000.zip"]:
        (shelf.folder / name).touch()
    back_up_the_database()
    assert {p.name for p in shelf.folder.iterdir()} == {*others, shelf.backups()[0].path.name}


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


def test_a_full_disk_fails_loudly_and_keeps_the_last_good_one(shelf, set_clock, fill_the_disk):
    back_up_the_database()
    good = backup_state(shelf).newest
    set_clock(ist(13, 12))
    make_room = fill_the_disk()
    with pytest.raises(StartError, match="The backup failed: Cannot write"):
        back_up_the_database()
    make_room()
    state = backup_state(shelf)
    assert (state.newest, state.failed_at) == (good, ist(13, 12))
    assert "Cannot write" in state.failure
    assert list(shelf.folder.iterdir()) == [good.path]

    back_up_the_database()
    assert backup_state(shelf).failed_at is None
    assert len(shelf.backups()) == 2


def test_a_backup_that_lacks_rows_or_is_damaged_fails_its_proof(shelf, postgres, tmp_path):
    back_up_the_database()
    whole, short, damaged = shelf.backups()[0].path, tmp_path / "short.zip", tmp_path / "bad.zip"
    with zipfile.ZipFile(whole) as source, zipfile.ZipFile(short, "w") as copy:
        about = json.loads(source.read(backups.MANIFEST))
        assert about["rows"] == {"accounts_player": 999}
        copy.writestr(backups.MANIFEST, json.dumps(about | {"rows": {"accounts_player": 1000}}))
        copy.writestr(backups.DUMP, source.read(backups.DUMP))
    with pytest.raises(StartError, match="without some of its rows"):
        backups.prove(postgres, short)
    damaged.write_bytes(whole.read_bytes()[:5000] + b"x" * 9 + whole.read_bytes()[5009:])
    with pytest.raises(StartError, match="not a whole"):
        backups.prove(postgres, damaged)


def test_none_is_made_when_they_are_off(shelf, settings):
    settings.BACKUPS = Shelf(shelf.home, shelf.folder, is_on=False)
    back_up_the_database()
    assert not shelf.folder.exists()
    assert not backup_state(settings.BACKUPS).is_on
