"""A backup is a zip file: a dump of the private database, and the key that signs its sessions."""

import json
import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from config.local.errors import AlreadyRunning, StartError
from config.local.home import Home
from config.local.ports import LOOPBACK, free_port
from config.local.postgres import NAME, OLDEST_MAJOR, Postgres
from config.local.supervisor import Supervisor

FORMAT = 1
MANIFEST, DUMP = "backup.json", "database.dump"
# Short-lived, and with the secret key beside them an address could be worked out of a digest.
LEFT_OUT = [f"--exclude-table-data={table}" for table in ("common_usage", "common_receipt")]
INCOMING, SET_ASIDE = "restoring", "replaced"


def back_up(home: Home, secret_key: str, target: Path) -> None:
    """Works with the site running or stopped."""
    _require_private_database()
    if not Postgres.has_data(home):
        raise StartError(f"There is nothing to back up in {home.path}.")
    with _reached(home) as postgres:
        _write(postgres, secret_key, target)


def dated_name(stem: str) -> str:
    return f"{stem}-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"


def restore(home: Home, secret_key: str, source: Path, *, replace: bool) -> Path | None:
    """Any players who are there now are backed up first. Returns that file."""
    _require_private_database()
    with home.locked(), tempfile.TemporaryDirectory(dir=home.folder()) as folder:
        dump, undo = Path(folder, DUMP), None
        major, its_key = _unpack(source, dump)
        if os.environ.get("SECRET_KEY") and its_key != secret_key:
            raise StartError(
                "This backup has another SECRET_KEY, without which its guests lose their rounds."
                " Unset yours, then restore."
            )
        with _started(home, oldest=major) as postgres:
            if postgres.major < major:
                raise StartError(
                    f"This backup needs Postgres {major}, and {home.path} has {postgres.major}."
                    " Set CODEBREAKER_HOME to a new folder and restore into that."
                )
            if _has_players(postgres):
                if not replace:
                    raise StartError(f"{home.path} already has players. Add --replace to go on.")
                undo = home.folder("backups") / dated_name("before-restore")
                _write(postgres, secret_key, undo)
            _load(postgres, dump)
        home.write_text("secret_key", its_key)
    return undo


def _write(postgres: Postgres, secret_key: str, target: Path) -> None:
    if target.exists():
        raise StartError(f"{target} exists already. Choose another name.")
    try:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        # Built aside, so that a file under the final name is always whole.
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            dump, draft = Path(folder, DUMP), Path(folder, "backup.zip")
            _client(postgres, "pg_dump", NAME, "--format=custom", f"--file={dump}", *LEFT_OUT)
            about = {"format": FORMAT, "postgres": postgres.major, "secret_key": secret_key}
            with zipfile.ZipFile(draft, "w") as archive:
                archive.writestr(MANIFEST, json.dumps(about))
                archive.write(dump, DUMP)
            draft.chmod(0o600)
            with draft.open("rb") as written:
                os.fsync(written.fileno())
            draft.rename(target)
    except OSError as error:
        raise StartError(f"Cannot write {target} ({error.strerror}).") from error


def _require_private_database() -> None:
    if os.environ.get("DATABASE_URL"):
        raise StartError("DATABASE_URL is set. Use pg_dump and pg_restore for that database.")


def _unpack(source: Path, dump: Path) -> tuple[int, str]:
    try:
        with zipfile.ZipFile(source) as archive:
            about = json.loads(archive.read(MANIFEST))
            if about["format"] > FORMAT:
                raise StartError(f"{source} is from a later release. Upgrade, then restore it.")
            with archive.open(DUMP) as packed, dump.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        return int(about["postgres"]), str(about["secret_key"])
    except OSError as error:
        raise StartError(f"Cannot read {source} ({error.strerror}).") from error
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
        raise StartError(f"{source} is not a whole Code Breaker backup.") from error


def _has_players(postgres: Postgres) -> bool:
    with psycopg.connect(postgres.url) as db:
        try:
            return bool(db.execute("SELECT FROM accounts_player LIMIT 1").rowcount)
        except psycopg.errors.UndefinedTable:
            return False


def _load(postgres: Postgres, dump: Path) -> None:
    """The present database is touched only once the dump has loaded whole."""
    with psycopg.connect(postgres.url_of("postgres"), autocommit=True) as db:
        db.execute(f"DROP DATABASE IF EXISTS {INCOMING}")
        db.execute(f"CREATE DATABASE {INCOMING}")
        _client(postgres, "pg_restore", INCOMING, "--single-transaction", str(dump))
        db.execute(f"DROP DATABASE IF EXISTS {SET_ASIDE}")
        with db.transaction():
            db.execute(f"ALTER DATABASE {NAME} RENAME TO {SET_ASIDE}")
            db.execute(f"ALTER DATABASE {INCOMING} RENAME TO {NAME}")
        db.execute(f"DROP DATABASE {SET_ASIDE}")


@contextmanager
def _reached(home: Home) -> Iterator[Postgres]:
    """The running site's server, else one started for now."""
    with ExitStack() as stack:
        try:
            stack.enter_context(home.locked())
            postgres = stack.enter_context(_started(home))
        except AlreadyRunning:
            postgres = Postgres(home, urlsplit(home.service_urls()["DATABASE_URL"]).port or 0)
        yield postgres


@contextmanager
def _started(home: Home, oldest: int = OLDEST_MAJOR) -> Iterator[Postgres]:
    with Supervisor(home) as supervisor:
        postgres = Postgres(home, free_port(), oldest)
        supervisor.start(postgres.child())
        supervisor.wait_until_ready()
        yield postgres


def _client(postgres: Postgres, program: str, database: str, *arguments: str) -> None:
    where = [f"--host={LOOPBACK}", f"--port={postgres.port}", f"--dbname={database}"]
    run = subprocess.run(
        [postgres.programs / program, *where, f"--username={NAME}", *arguments],
        env={"PGPASSWORD": postgres.password, "LC_ALL": "C"},
        capture_output=True,
        text=True,
    )
    if run.returncode:
        raise StartError(run.stderr.strip().partition("\n")[0] or f"{program} failed.")
