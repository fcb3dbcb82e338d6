"""A backup is a zip file: a dump of the private database, and the key that signs its sessions."""

import errno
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
from typing import IO, cast
from urllib.parse import urlsplit

import psycopg
from psycopg import sql

from config.local.errors import AlreadyRunning, StartError
from config.local.home import LEAST_FREE_BYTES, Home
from config.local.ports import LOOPBACK, free_port
from config.local.postgres import NAME, OLDEST_MAJOR, Postgres
from config.local.supervisor import Supervisor

FORMAT = 1
MANIFEST, DUMP = "backup.json", "database.dump"
# Short-lived, and with the secret key beside them an address could be worked out of a digest.
LEFT_OUT = ["common_usage", "common_receipt"]
INCOMING, SET_ASIDE, TRIAL = "restoring", "replaced", "proving"
DROP_TRIAL = f"DROP DATABASE IF EXISTS {TRIAL} WITH (FORCE)"
UNFINISHED = ".unfinished-"
STAMP = "%Y-%m-%d-%H%M%S"
CHUNK_BYTES = 1024 * 1024
SPARE_BYTES = 2 * LEAST_FREE_BYTES


def back_up(home: Home, secret_key: str, target: Path) -> None:
    """Works with the site running or stopped."""
    _require_private_database()
    if not Postgres.has_data(home):
        raise StartError(f"There is nothing to back up in {home.path}.")
    with _reached(home) as postgres:
        write(postgres, secret_key, target)


def dated_name(stem: str) -> str:
    return f"{stem}-{datetime.now(UTC):{STAMP}}.zip"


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
            if has_players(postgres):
                if not replace:
                    raise StartError(f"{home.path} already has players. Add --replace to go on.")
                undo = home.folder("backups") / dated_name("before-restore")
                write(postgres, secret_key, undo)
            _load(postgres, dump)
        home.write_text("secret_key", its_key)
    return undo


def write(postgres: Postgres, secret_key: str, target: Path) -> None:
    if target.exists():
        raise StartError(f"{target} exists already. Choose another name.")
    try:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        # Built aside, so that a file under the final name is always whole.
        with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=target.parent) as folder:
            draft = Path(folder, "backup.zip")
            with zipfile.ZipFile(draft, "w") as archive:
                with archive.open(DUMP, "w", force_zip64=True) as packed:
                    rows = _dump(postgres, packed, target.parent)
                about = {"format": FORMAT, "postgres": postgres.major, "secret_key": secret_key}
                archive.writestr(MANIFEST, json.dumps(about | {"rows": rows}))
            draft.chmod(0o600)
            with draft.open("rb") as written:
                os.fsync(written.fileno())
            draft.rename(target)
    except OSError as error:
        raise StartError(f"Cannot write {target} ({error.strerror}).") from error


def prove(postgres: Postgres, source: Path) -> None:
    """Restores it beside the live database, and checks that every table has all its rows."""
    with (
        psycopg.connect(postgres.url_of("postgres"), autocommit=True) as db,
        tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=source.parent) as folder,
    ):
        db.execute(DROP_TRIAL)
        ((size,),) = db.execute("SELECT pg_database_size(%s)", [NAME])
        # The copy is written twice, since it goes through Postgres's log.
        if shutil.disk_usage(postgres.home.path).free < 2 * size + SPARE_BYTES:
            raise StartError(f"The disk is too full to try restoring {source}.")
        dump = Path(folder, DUMP)
        _unpack(source, dump)
        db.execute(f"CREATE DATABASE {TRIAL}")
        try:
            _load_into(postgres, TRIAL, dump)
            with psycopg.connect(postgres.url_of(TRIAL)) as copy:
                restored = _count_rows(copy)
        finally:
            db.execute(DROP_TRIAL)
    with zipfile.ZipFile(source) as archive:
        if restored != json.loads(archive.read(MANIFEST))["rows"]:
            raise StartError(f"{source} was restored without some of its rows.")


def running(home: Home) -> Postgres:
    return Postgres(home, urlsplit(home.service_urls()["DATABASE_URL"]).port or 0)


def _dump(postgres: Postgres, into: IO[bytes], disk: Path) -> dict[str, int]:
    """Returns how many rows of each table it holds. It stops before the site runs out of room."""
    with psycopg.connect(postgres.url) as db:
        db.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        ((snapshot,),) = db.execute("SELECT pg_export_snapshot()")
        options = [f"--exclude-table-data={table}" for table in LEFT_OUT]
        options += ["--format=custom", f"--snapshot={snapshot}"]
        with _client(postgres, "pg_dump", NAME, *options) as output:
            while chunk := output.read(CHUNK_BYTES):
                if shutil.disk_usage(disk).free < SPARE_BYTES:
                    raise OSError(errno.ENOSPC, "the disk is nearly full")
                into.write(chunk)
        return _count_rows(db)


def _count_rows(db: psycopg.Connection) -> dict[str, int]:
    tables = db.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
    count = sql.SQL("SELECT count(*) FROM {}")
    return {
        table: db.execute(count.format(sql.Identifier(table))).fetchall()[0][0]
        for (table,) in tables
        if table not in LEFT_OUT
    }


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


def has_players(postgres: Postgres) -> bool:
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
        _load_into(postgres, INCOMING, dump)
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
            postgres = running(home)
        yield postgres


@contextmanager
def _started(home: Home, oldest: int = OLDEST_MAJOR) -> Iterator[Postgres]:
    with Supervisor(home) as supervisor:
        postgres = Postgres(home, free_port(), oldest)
        supervisor.start(postgres.child())
        supervisor.wait_until_ready()
        yield postgres


def _load_into(postgres: Postgres, database: str, dump: Path) -> None:
    with _client(postgres, "pg_restore", database, "--single-transaction", str(dump)) as output:
        output.read()


@contextmanager
def _client(postgres: Postgres, program: str, database: str, *options: str) -> Iterator[IO[bytes]]:
    """Yields its output. An error meanwhile, such as a job's time running out, ends it."""
    where = [f"--host={LOOPBACK}", f"--port={postgres.port}", f"--dbname={database}"]
    with subprocess.Popen(
        [postgres.programs / program, *where, f"--username={NAME}", *options],
        env={"PGPASSWORD": postgres.password, "LC_ALL": "C"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        try:
            yield cast(IO[bytes], process.stdout)
            complaint = process.communicate()[1].decode(errors="replace")
        finally:
            process.kill()
    if process.returncode:
        raise StartError(complaint.strip().partition("\n")[0] or f"{program} failed.")
