"""A backup is a zip file: a dump of the database, and the keys that sign its sessions."""

import errno
import json
import os
import re
import shutil
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator, Set
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

import psycopg
from psycopg import sql

from hosting.backups.clients import APPLICATION, Database
from hosting.backups.store import BEFORE_RESTORE, BackupStore, dated_name
from hosting.errors import AlreadyRunning, LaterRelease, StartError
from hosting.local.home import LEAST_FREE_BYTES
from hosting.local.ports import free_port
from hosting.local.postgres import OLDEST_MAJOR, Postgres
from hosting.local.supervisor import Supervisor

FORMAT = 1
MANIFEST, DUMP = "backup.json", "database.dump"
# These rows are short-lived, and with the secret key they could reveal players' IP addresses.
LEFT_OUT = ["common_usage", "common_receipt"]
TRIAL = "proving"
DROP_TRIAL = f"DROP DATABASE IF EXISTS {TRIAL} WITH (FORCE)"
UNFINISHED = ".unfinished-"
CHUNK_BYTES = 1024 * 1024
SPARE_BYTES = 2 * LEAST_FREE_BYTES

# The site's tables and functions are those in its schema that belong to no extension.
OURS = """
    = quote_ident(current_schema())::regnamespace
    AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""
TABLES = f"SELECT relname FROM pg_class WHERE relkind = 'r' AND relnamespace {OURS}"
FUNCTIONS = f"SELECT oid::regprocedure::text FROM pg_proc WHERE pronamespace {OURS}"
OTHER_USERS = f"""
    SELECT FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
      AND application_name <> '{APPLICATION}'
"""
COPY = re.compile(rb'COPY \S+?\."?([^" ]+)"? .*FROM stdin;\n')


def back_up(store: BackupStore, keys: list[str], target: Path) -> None:
    """Works with the site running or stopped."""
    if not (store.database or Postgres.has_data(store.home)):
        raise StartError(f"There is nothing to back up in {store.home.path}.")
    with ExitStack() as stack:
        try:
            database = running(store) if store.database else stack.enter_context(_alone(store))
        except AlreadyRunning:
            database = running(store)
        write(database, keys, target)


def restore(
    store: BackupStore,
    keys: list[str],
    source: Path,
    migrations: Set[tuple[str, str]],
    *,
    replace: bool,
) -> Path | None:
    """If the database has players, it is backed up first, and that file is returned."""
    about, home, undo = _manifest_of(source), store.home, None
    with _alone(store, oldest=max(about["postgres"], OLDEST_MAJOR)) as database:
        _require_a_fit(database, about)
        applied = (
            row.decode().split("\t") for _, row in _rows(database, source, "django_migrations")
        )
        if unknown := {(app, name.strip()) for _, app, name, *_ in applied} - migrations:
            raise LaterRelease(str(source), unknown)
        if has_players(database):
            if not replace:
                raise StartError("The database already has players. Add --replace to go on.")
            undo = home.folder("backups") / dated_name(BEFORE_RESTORE)
            write(database, keys, undo)
        its_keys = [about["secret_key"], *about.get("secret_key_fallbacks", [])]
        # Both sets of keys are kept, in case loading is cut short.
        home.keep_restored_keys([*home.restored_keys(), *its_keys])
        load(database, source)
        if not os.environ.get("SECRET_KEY"):
            home.write_text("secret_key", its_keys[0])
            keys = its_keys
        home.keep_restored_keys([key for key in its_keys if key != keys[0]])
    return undo


def write(database: Database, keys: list[str], target: Path) -> None:
    if target.exists():
        raise StartError(f"{target} exists already. Choose another name.")
    try:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        # It is built under another name, so that a file with the final name is always whole.
        with tempfile.TemporaryDirectory(prefix=UNFINISHED, dir=target.parent) as folder:
            draft = Path(folder, "backup.zip")
            with zipfile.ZipFile(draft, "w") as archive:
                with archive.open(DUMP, "w", force_zip64=True) as packed:
                    about = _dump(database, packed, target.parent)
                about |= {"format": FORMAT, "postgres": database.major}
                about |= {"secret_key": keys[0], "secret_key_fallbacks": keys[1:]}
                archive.writestr(MANIFEST, json.dumps(about))
            draft.chmod(0o600)
            with draft.open("rb") as written:
                os.fsync(written.fileno())
            draft.rename(target)
    except OSError as error:
        raise StartError(f"Cannot write {target} ({error.strerror}).") from error


def prove(database: Database, source: Path) -> None:
    """Checks that every table has all its rows.

    It is restored beside the private database if there is room. Otherwise, and on a server that
    is not ours to fill, its rows are only read.
    """
    expected = _manifest_of(source)["rows"]
    if _has_room_for_a_copy(database):
        with database.connect(autocommit=True) as db:
            db.execute(f"CREATE DATABASE {TRIAL}")
            try:
                load(trial := database.beside(TRIAL), source)
                with trial.connect() as copy:
                    found = Counter(_count_rows(copy))
            finally:
                db.execute(DROP_TRIAL)
    else:
        found = Counter(table for table, _ in _rows(database, source))
    if found != Counter(expected):
        raise StartError(f"{source} lacks some of its rows.")


def load(database: Database, source: Path) -> None:
    """Loads in one transaction, so the present data is dropped only if the whole dump loads."""
    with database.connect() as db:
        schema = _schema_of(db)
        drops = [f"TABLE {sql.Identifier(table).as_string(db)}" for (table,) in db.execute(TABLES)]
        drops += [f"ROUTINE {function}" for (function,) in db.execute(FUNCTIONS)]

    def script() -> Iterator[bytes]:
        yield b"SET client_min_messages = error; BEGIN;\n"
        yield "".join(f"DROP {each} CASCADE;\n" for each in drops).encode()
        with _as_sql(database, source, f"--schema={schema}", "--no-owner", "--no-acl") as text:
            yield from iter(lambda: text.read(CHUNK_BYTES), b"")
        yield b"COMMIT;\n"

    with database.run("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", feed=script()):
        pass


def running(store: BackupStore) -> Database:
    if store.database:
        return Database.reached(store.database, is_direct=store.is_direct)
    port = urlsplit(store.home.service_urls()["DATABASE_URL"]).port
    return Database.private(Postgres(store.home, port or 0))


def has_players(database: Database) -> bool:
    with database.connect() as db:
        try:
            return bool(db.execute("SELECT FROM accounts_player LIMIT 1").rowcount)
        except psycopg.errors.UndefinedTable:
            return False


@contextmanager
def _alone(store: BackupStore, oldest: int = OLDEST_MAJOR) -> Iterator[Database]:
    """Keeps `up` from starting meanwhile, and runs the private server if there is no other."""
    with store.home.locked(), Supervisor(store.home) as supervisor:
        if store.database:
            yield running(store)
            return
        postgres = Postgres(store.home, free_port(), oldest)
        supervisor.start(postgres.child())
        supervisor.wait_until_ready()
        yield Database.private(postgres)


def _require_a_fit(database: Database, about: dict[str, Any]) -> None:
    if database.major < about["postgres"]:
        advice = " Set CODEBREAKER_HOME to a new folder and restore into that." * bool(
            database.disk
        )
        raise StartError(
            f"This backup needs Postgres {about['postgres']}, not {database.major}.{advice}"
        )
    with database.connect() as db:
        if db.execute(OTHER_USERS).rowcount:
            raise StartError("The database is in use. Stop the site everywhere, then restore.")
        tables = {table for (table,) in db.execute(TABLES)}
        if tables - {"django_migrations"} and "accounts_player" not in tables and not database.disk:
            raise StartError("The database holds another program’s tables. Use an empty one.")
        if (schema := about.get("schema", "public")) != _schema_of(db):
            raise StartError(f"This backup needs a database whose schema is {schema}.")


def _has_room_for_a_copy(database: Database) -> bool:
    if not database.disk:
        return False
    with database.connect(autocommit=True) as db:
        db.execute(DROP_TRIAL)
        ((size,),) = db.execute("SELECT pg_database_size(current_database())")
    # The copy is written twice, since it goes through Postgres's log.
    return bool(shutil.disk_usage(database.disk).free > 2 * size + SPARE_BYTES)


def _dump(database: Database, into: IO[bytes], disk: Path) -> dict[str, Any]:
    """Returns the schema and row counts. It stops before the disk is too full for the site."""
    with database.connect() as db:
        db.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        ((snapshot,),), schema = (
            db.execute("SELECT pg_export_snapshot()").fetchall(),
            _schema_of(db),
        )
        options = [f"--exclude-table-data={table}" for table in LEFT_OUT]
        options += ["--format=custom", f"--snapshot={snapshot}", f'--schema="{schema}"']
        with database.run("pg_dump", *options) as output:
            while chunk := output.read(CHUNK_BYTES):
                if shutil.disk_usage(disk).free < SPARE_BYTES:
                    raise OSError(errno.ENOSPC, "the disk is nearly full")
                into.write(chunk)
        return {"schema": schema, "rows": _count_rows(db)}


def _schema_of(db: psycopg.Connection[Any]) -> str:
    return str(db.execute("SELECT current_schema()").fetchall()[0][0])


def _count_rows(db: psycopg.Connection[Any]) -> dict[str, int]:
    count = sql.SQL("SELECT count(*) FROM {}")
    return {
        table: db.execute(count.format(sql.Identifier(table))).fetchall()[0][0]
        for (table,) in db.execute(TABLES).fetchall()
        if table not in LEFT_OUT
    }


def _manifest_of(source: Path) -> dict[str, Any]:
    """Reads the manifest, and checks the dump against its checksum."""
    try:
        with zipfile.ZipFile(source) as archive:
            about = dict(json.loads(archive.read(MANIFEST)))
            if about["format"] > FORMAT:
                raise StartError(f"{source} is from a later release. Upgrade, then restore it.")
            if archive.testzip() or DUMP not in archive.namelist():
                raise zipfile.BadZipFile
        return about | {"postgres": int(about["postgres"]), "secret_key": str(about["secret_key"])}
    except OSError as error:
        raise StartError(f"Cannot read {source} ({error.strerror}).") from error
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
        raise StartError(f"{source} is not a whole Code Breaker backup.") from error


@contextmanager
def _as_sql(database: Database, source: Path, *options: str) -> Iterator[IO[bytes]]:
    """Streams the dump as SQL from the zip file, so that it takes no room on the disk."""
    with zipfile.ZipFile(source) as archive, archive.open(DUMP) as dump:
        chunks = iter(lambda: dump.read(CHUNK_BYTES), b"")
        with database.run("pg_restore", "--file=-", *options, feed=chunks, connects=False) as text:
            yield text


def _rows(database: Database, source: Path, *tables: str) -> Iterator[tuple[str, bytes]]:
    """Yields each row with its table's name, from the given tables or from all."""
    with _as_sql(database, source, "--data-only", *(f"--table={name}" for name in tables)) as text:
        table = None
        for line in text:
            if table is None:
                table = start[1].decode() if (start := COPY.fullmatch(line)) else None
            elif line == b"\\.\n":
                table = None
            else:
                yield table, line
