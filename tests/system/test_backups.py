import stat
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command

from hosting.backups.store import BackupStore, backup_state
from hosting.errors import StartError
from tests.accounts.mfa.gadgets import SECOND_STEP, code_for, key_on
from tests.helpers import wait_for
from tests.release.site import real_time
from tests.services import run_sql
from tests.system.site import Site, Visitor, only_line

TABLES = ["accounts_user", "accounts_player", "games_board", "games_guess", "games_result"]


@pytest.fixture
def other(tmp_path):
    site = Site(tmp_path / "another machine").prepared(database=False)
    yield site
    site.close()


def everything(site):
    return {table: site.query(f"SELECT * FROM {table} ORDER BY id") for table in TABLES}


def set_up_an_app(member):
    key = key_on(member.get("/accounts/security/app/"))
    member.submit("/accounts/security/app/", code=code_for(key, real_time()))
    return key


@pytest.fixture
def refusal(settings):
    """Runs a command on a site from this process, which is quicker, and returns its one line."""

    def run(site, *command):
        settings.BACKUPS = BackupStore(site.home, site.home.path / "backups", is_on=True)
        with pytest.raises(StartError) as refused:
            call_command(*command)
        (line,) = str(refused.value).splitlines()
        return line

    return run


def test_a_restored_backup_has_every_account_result_and_session(site, other, refusal, tmp_path):
    backup = tmp_path / "a backup.zip"
    assert "nothing to back up" in refusal(other, "backup", backup)
    assert site.start().manage("demo", "--members=6", "--rounds=5").returncode == 0
    key = set_up_an_app(Visitor(site.url).sign_up("willow"))
    guest = Visitor(site.url)
    board = guest.begin_a_round()
    push_key = guest.get("/api/notifications").json()["public_key"]
    before = everything(site)
    assert all(before.values())

    assert site.manage("backup", backup).returncode == 0
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "exists already" in refusal(site, "backup", backup)
    assert "already running" in refusal(site, "restore", backup)
    Visitor(site.url).sign_up("latecomer")
    site.stop()

    other.environment["SECRET_KEY"] = "a key of its own"
    assert other.manage("restore", backup).returncode == 0
    guest.base_url = other.start().url
    assert everything(other) == before
    assert not other.home.restored_keys()
    assert guest.sees(board)
    assert guest.get("/api/notifications").json()["public_key"] == push_key
    willow = Visitor(other.url)
    assert willow.sign_in("willow").headers["Location"] == SECOND_STEP
    next_code = code_for(key, real_time() + 30)
    assert willow.submit(SECOND_STEP, code=next_code).headers["Location"] == "/"
    other.stop()

    assert "--replace" in refusal(site, "restore", backup)
    damaged = tmp_path / "damaged.zip"
    whole = backup.read_bytes()
    damaged.write_bytes(whole[:5000] + b"x" * 100 + whole[5100:])
    assert "not a whole" in refusal(site, "restore", damaged, "--replace")
    assert site.manage("backup", "nightly/").returncode == 0  # With the site stopped.
    assert len(list(site.folder.glob("nightly/codebreaker-*.zip"))) == 1
    assert site.manage("restore", backup, "--replace").returncode == 0
    (later,) = site.home.path.glob("backups/before-restore-*.zip")
    assert site.manage("restore", later, "--replace").returncode == 0
    assert Visitor(site.start().url).sign_in("latecomer").status_code == 302


def test_a_site_on_the_hosts_own_database_starts_and_backs_it_up(other, settings):
    run_sql(settings.HOME, "CREATE DATABASE given TEMPLATE template0")
    given = urlsplit(settings.HOME.service_urls()["DATABASE_URL"])._replace(
        scheme="psql", path="/given"
    )
    other.environment["DATABASE_URL"] = given.geturl()
    Visitor(other.start().url).begin_a_round()
    assert other.manage("migrate", "sessions", "zero").returncode == 0
    assert len(list(other.home.path.glob("backups/before-migration-*.zip"))) == 1
    assert given.password not in other.log.read_text()
    other.stop()


def test_the_site_backs_itself_up_and_migrates_nothing_without_a_backup(site, tmp_path):
    Visitor(site.start().url).sign_up("willow")
    shelf = BackupStore(site.home, site.home.path / "backups", is_on=True)
    tables = "SELECT count(*) FROM pg_tables WHERE tablename = 'django_admin_log'"

    (tmp_path / "a file").touch()
    nowhere = {"CODEBREAKER_BACKUP_FOLDER": str(tmp_path / "a file/backups")}
    refused = site.manage("migrate", "admin", "zero", "--verbosity=0", **nowhere)
    assert "Nothing was migrated" in only_line(refused)
    assert site.query(tables) == [(1,)]

    assert site.manage("migrate", "admin", "zero").returncode == 0
    assert site.query(tables) == [(0,)]
    site.stop()
    site.start()
    wait_for(lambda: backup_state(shelf).proved_at, 60)
    kinds = sorted(backup.kind.rstrip("0123456789") for backup in shelf.backups())
    assert kinds == ["before-migration-", "before-migration-", "nightly"]

    site.query(
        "INSERT INTO django_migrations VALUES (9999, 'games', '9999_next', now()) RETURNING 1"
    )
    as_given = site.home.service_urls()["DATABASE_URL"].replace("postgres:", "psql:")
    assert site.manage("backup", "later.zip", DATABASE_URL=as_given).returncode == 0
    assert "games.9999_next" in only_line(site.manage("prepare"))
    site.stop()
    assert "games.9999_next" in only_line(site.manage("restore", "later.zip", "--replace"))
